#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/image.h"
#include "runtime/support/personal_paths.h"

namespace floof {

struct ReportRow {
    std::string name;
    std::string value;
};

struct ReportPicture {
    std::string caption;
    Image image;
};

struct ReportSection {
    std::string title;
    std::vector<ReportRow> rows;
    std::vector<ReportPicture> pictures;
};

/// A web page that holds its own pictures and fetches nothing. Each of `hidden` appears in it only by its alias.
std::string report_page(const std::vector<ReportSection>& sections, const std::vector<PersonalPath>& hidden);

/// Whether the file is such a page, and so may be replaced by another.
bool is_report_page(const std::filesystem::path& file);

}  // namespace floof
