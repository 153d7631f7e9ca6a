#pragma once

#include <filesystem>
#include <vector>

#include "runtime/support/report_page.h"

namespace floof {

/// Throws Error if the file holds something else than an earlier report, unless the command has --force.
void claim_report(const std::filesystem::path& file);

/// Writes the system, `checks`, the last crash, the driver, a test picture and a short benchmark. The file is saved
/// before each step that draws, so that a driver that crashes still leaves a report.
void write_support_report(const std::filesystem::path& file, std::vector<ReportRow> checks);

}  // namespace floof
