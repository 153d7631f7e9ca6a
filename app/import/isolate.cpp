#include "import/isolate.h"

#include <system_error>

#include "core/error.h"
#include "core/out_of_memory.h"
#include "import/draft/draft_bytes.h"
#include "import/draft/read_budget.h"
#include "import/read_draft.h"
#include "os/process.h"
#include "os/utf8.h"

namespace floof {
namespace {

constexpr std::chrono::milliseconds kCancelInterval{50};
// The last byte of a reply says what it is.
constexpr char kDraftMark = 'D';
constexpr char kErrorMark = 'E';
// The first byte of a request says whether renamed pictures are sought, and the rest names the file.
constexpr char kSeekMark = 'S';
constexpr char kIgnoreMark = 'I';

std::string make_reply(const std::string& request, std::string_view content) {
    const RenamedPictures renamed =
        request.starts_with(kSeekMark) ? RenamedPictures::kSought : RenamedPictures::kIgnored;
    const std::string file = request.substr(request.empty() ? 0 : 1);
    try {
        return pack_draft(read_draft(os::to_path(file), content, renamed)) + kDraftMark;
    } catch (const Error& error) {
        return error.what() + std::string(1, kErrorMark);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        return fmt::format("{}: cannot be read ({}); export or download it again{}", file, error.what(), kErrorMark);
    }
}

os::Task reader_task() {
    return {"floof-model-reader", make_reply};
}

os::Process start_reader(const std::string& file, std::string_view content, RenamedPictures renamed) {
    try {
        return {reader_task(), (renamed == RenamedPictures::kSought ? kSeekMark : kIgnoreMark) + file, content};
    } catch (const std::system_error& error) {
        fail("{}: cannot start a process to read it: {}; close some programs and try again", file, error.what());
    }
}

void require_clean_exit(const std::string& file, const os::Exit& exit, bool has_replied) {
    if (exit.code == os::kTaskOutOfMemory) {
        throw OutOfMemory();
    }
    if (exit.was_killed) {
        fail(
            "{}: the system stopped the model reader, as it does when memory runs out; close other programs, or "
            "simplify the model",
            file);
    }
    if (!exit.succeeded() || !has_replied) {
        fail("{}: is damaged, and crashed the model reader; export it again, best as GLB", file);
    }
}

}  // namespace

void serve_model_reader(const std::vector<std::string>& command_line) {
    os::serve_task(reader_task(), command_line);
}

Draft read_draft_in_isolation(const std::filesystem::path& path, std::string_view content, RenamedPictures renamed,
                              const std::function<void()>& while_waiting) {
    const std::string file = os::to_utf8(path);
    os::Process reader = start_reader(file, content, renamed);
    const auto deadline = std::chrono::steady_clock::now() + ReadBudget::Limits{}.time;
    std::string reply;
    while (reader.pipe().read_some(reply, kCancelInterval)) {
        while_waiting();
        if (reply.empty() && std::chrono::steady_clock::now() > deadline) {
            fail(
                "{}: stalled the model reader for {} s; close other programs if memory is short, or else export it "
                "again, best as GLB",
                file, ReadBudget::Limits{}.time.count());
        }
    }
    require_clean_exit(file, reader.wait(), !reply.empty());
    const char mark = reply.back();
    reply.pop_back();
    if (mark != kDraftMark) {
        throw Error(reply);
    }
    return unpack_draft(reply);
}

}  // namespace floof
