#include "core/log.h"

#include <fmt/core.h>

#include <cstdio>

namespace floof {
namespace {

void write_line(std::string_view kind, std::string_view message) {
    std::fputs(fmt::format("floof: {}{}\n", kind, message).c_str(), stderr);
}

}  // namespace

void log_info(std::string_view message) {
    write_line("", message);
}

void log_warning(std::string_view message) {
    write_line("warning: ", message);
}

void log_error(std::string_view message) {
    write_line("error: ", message);
}

}  // namespace floof
