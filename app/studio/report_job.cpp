#include "studio/report_job.h"

#include "core/error.h"
#include "core/file_names.h"
#include "core/paths.h"
#include "core/text.h"
#include "os/folders.h"
#include "os/utf8.h"
#include "platform/gpu_choice.h"
#include "runtime/support/report_page.h"

namespace floof {

void ReportJob::start() {
    // A new name each time, so that an earlier report cannot pass for this one.
    std::error_code ignored;
    for (int number = 1; number == 1 || std::filesystem::exists(file_, ignored); ++number) {
        file_ = user_data_dir() / "reports" / os::to_path(numbered_name("floof-report.html", number));
    }
    // The same program, as Windows chooses a graphics card for each.
    os::Command command{.words = {os::to_utf8(os::program_path()), "doctor", "--out", os::to_utf8(file_)}};
    if (const std::optional<std::string> gpu = gpu_variable()) {
        command.environment.push_back(*gpu);
    }
    try {
        doctor_.emplace(command);
    } catch (const std::system_error& error) {
        fail("Floof cannot write a report, as it could not start itself: {}", error.what());
    }
}

std::optional<std::filesystem::path> ReportJob::poll() {
    if (!doctor_ || !doctor_->wait_for({})) {
        return std::nullopt;
    }
    const std::string errors = doctor_->errors();
    doctor_.reset();
    if (!is_report_page(file_)) {  // A doctor that failed or crashed halfway has still written one.
        fail("No report was written. {}", trim(errors));
    }
    return file_;
}

}  // namespace floof
