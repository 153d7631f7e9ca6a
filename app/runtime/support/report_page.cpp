#include "runtime/support/report_page.h"

#include <fmt/core.h>

#include <fstream>

#include "core/encoding.h"

namespace floof {
namespace {

constexpr std::string_view kReportFirstLine = "<!DOCTYPE html><meta charset=utf-8><title>Floof report</title>";
constexpr std::string_view kReportHead = R"(
<style>
body { font: 15px/1.5 sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }
th { text-align: left; vertical-align: top; width: 13em }
td { white-space: pre-wrap; overflow-wrap: anywhere }
figure { display: inline-block; margin: 1em 1em 0 0 }
img { background: #343846 }
</style>
<h1>Floof report</h1>
<p>This file holds no camera picture and no personal path, and Floof has sent it nowhere.</p>
)";

std::string html_text(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        escaped += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : std::string(1, letter);
    }
    return escaped;
}

}  // namespace

std::string report_page(const std::vector<ReportSection>& sections, const std::vector<PersonalPath>& hidden) {
    std::string page = fmt::format("{}{}", kReportFirstLine, kReportHead);
    for (const ReportSection& section : sections) {
        page += fmt::format("<h2>{}</h2>\n<table>\n", html_text(section.title));
        for (const ReportRow& row : section.rows) {
            page += fmt::format("<tr><th>{}<td>{}</tr>\n", html_text(row.name),
                                row.value.empty() ? "unknown" : html_text(with_aliases(row.value, hidden)));
        }
        page += "</table>\n";
        for (const ReportPicture& picture : section.pictures) {
            page += fmt::format(
                "<figure><img alt=\"\" src=\"data:image/png;base64,{}\"><figcaption>{}</figcaption></figure>\n",
                encode_base64(encode_png(picture.image)), html_text(picture.caption));
        }
    }
    return page;
}

bool is_report_page(const std::filesystem::path& file) {
    std::string start(kReportFirstLine.size(), '\0');
    std::ifstream(file).read(start.data(), std::ssize(start));
    return start == kReportFirstLine;
}

}  // namespace floof
