#include "core/write_failure.h"

#include <fmt/core.h>

#include <array>

#include "core/text.h"

namespace floof {
namespace {

struct WriteFailure {
    std::errc condition;
    std::string_view cause;
    std::string_view cure;
};

constexpr auto kWriteFailures = std::to_array<WriteFailure>({
    {std::errc::no_space_on_device, "the disk is full", "free some space or choose another place"},
    // From `ulimit -f`, or the 4 GB of a FAT32 drive.
    {std::errc::file_too_large, "the file has reached the size limit",
     "raise the limit, or free some space on another drive and write there"},
    {std::errc::io_error, "the drive does not answer", "check its cable or choose another place"},
    {std::errc::broken_pipe, "the program that read it has closed it", "keep that program running"},
    {std::errc::read_only_file_system, "nothing can be written there", "choose another place"},
    {std::errc::device_or_resource_busy, "another program has it open", "close it there, and try again"},
    {std::errc::permission_denied, "you may not write there", "choose another place"},
});

}  // namespace

std::string write_failure(std::error_code cause) {
    for (const WriteFailure& known : kWriteFailures) {
        if (cause == known.condition) {
            return fmt::format("{} ({}); {}", known.cause, cause.message(), known.cure);
        }
    }
    return to_lower(cause.message()) + "; choose another place";
}

std::error_code write_failure_in(std::string_view complaint) {
    for (const WriteFailure& known : kWriteFailures) {
        if (const std::error_code cause = std::make_error_code(known.condition);
            complaint.find(cause.message()) != std::string_view::npos) {
            return cause;
        }
    }
    return {};
}

}  // namespace floof
