#include "core/output_guard.h"

#include <algorithm>
#include <atomic>
#include <fstream>
#include <map>
#include <mutex>
#include <vector>

#include "core/error.h"
#include "core/files.h"
#include "core/paths.h"
#include "os/files.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

struct GuardState {
    std::atomic<bool> running = false;
    std::atomic<bool> forced = false;
    std::mutex mutex;
    std::map<fs::path, std::uint64_t> inputs;  ///< By final_path(), each with its FileStamp::identity.
    std::vector<fs::path> outputs;
};

GuardState& guard_state() {
    static GuardState state;
    return state;
}

fs::path follow_links(fs::path reached, const fs::path& rest, int& links_left) {
    for (const fs::path& step : rest) {
        if (step == "..") {
            reached = reached.parent_path();
        } else if (!step.empty() && step != ".") {
            std::error_code is_no_link;
            const fs::path target = fs::read_symlink(reached / step, is_no_link);
            reached = is_no_link || links_left-- <= 0 ? reached / step : follow_links(reached, target, links_left);
        }
    }
    return reached;
}

/// Empty if it is none. A sequence asks for each of its frames, so this makes no call to the system for each input.
fs::path noted_input_at(const fs::path& output) {
    const fs::path place = final_path(output);
    const std::uint64_t identity = os::stamp_of(place).identity;
    GuardState& state = guard_state();
    const std::lock_guard lock(state.mutex);
    for (const auto& [input, its_identity] : state.inputs) {
        if (input == place || (its_identity == identity && is_same_file(input, place))) {
            return input;
        }
    }
    return {};
}

[[noreturn]] void refuse_as_input(const fs::path& output, const fs::path& input) {
    const bool has_same_name = output.filename() == input.filename();
    fail("{}: is {}a file that Floof reads for this, and an input is never replaced; choose another name",
         os::to_utf8(output), has_same_name ? "" : fmt::format("the same as {}, ", os::to_utf8(input)));
}

bool is_claimed(const fs::path& output) {
    GuardState& state = guard_state();
    const std::lock_guard lock(state.mutex);
    return std::ranges::any_of(state.outputs, [&](const fs::path& other) { return is_same_file(other, output); });
}

/// Floof reads these and writes them again by design.
bool is_floofs_own_file(const fs::path& file) {
    const fs::path place = final_path(file);
    const auto lies_in = [&](const fs::path& folder) {
        const fs::path outer = final_path(folder);
        return std::ranges::mismatch(outer, place).in1 == outer.end();
    };
    return lies_in(user_config_dir()) || lies_in(user_cache_dir()) ||
           std::ranges::any_of(place, [](const fs::path& step) { return os::to_utf8(step).starts_with(".floof-"); });
}

}  // namespace

void start_output_guard() {
    guard_state().running = true;
}

void stop_output_guard() {
    GuardState& state = guard_state();
    const std::lock_guard lock(state.mutex);
    state.running = false;
    state.forced = false;
    state.inputs.clear();
    state.outputs.clear();
}

bool is_forced() {
    return guard_state().forced;
}

void set_forced(bool forced) {
    guard_state().forced = forced;
}

void note_input(const fs::path& file) {
    GuardState& state = guard_state();
    const std::lock_guard lock(state.mutex);
    if (std::error_code ignored; state.running && fs::is_regular_file(file, ignored)) {
        state.inputs[final_path(file)] = os::stamp_of(file).identity;
    }
}

fs::path final_path(const fs::path& path) {
    int links_left = 40;  // As many as Linux follows, so a loop ends.
    std::error_code ignored;
    return os::spelt_as_stored(follow_links({}, fs::absolute(path, ignored), links_left));
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    if (a.empty() || b.empty()) {
        return false;
    }
    const fs::path first = final_path(a);
    const fs::path second = final_path(b);
    std::error_code ignored;
    return os::is_same_name(first, second) || fs::equivalent(first, second, ignored);
}

void refuse_to_replace_input(const fs::path& output, std::span<const fs::path> inputs) {
    for (const fs::path& input : inputs) {
        if (is_same_file(input, output)) {
            refuse_as_input(output, input);
        }
    }
    if (const fs::path input = noted_input_at(output); !input.empty()) {
        refuse_as_input(output, input);
    }
}

void claim_output(const fs::path& output) {
    if (is_claimed(output)) {
        fail("{}: is the same file as another output; give each its own place", os::to_utf8(output));
    }
    refuse_to_replace_input(output);
    GuardState& state = guard_state();
    const std::lock_guard lock(state.mutex);
    if (state.running) {
        state.outputs.push_back(output);
    }
}

void check_write(const fs::path& output) {
    if (!guard_state().running) {
        return;
    }
    const fs::path input = noted_input_at(output);
    if (!input.empty() && !is_claimed(output) && !is_floofs_own_file(output)) {
        refuse_as_input(output, input);
    }
}

bool has_content(const fs::path& file) {
    const fs::path place = final_path(file);
    std::error_code ignored;
    return fs::is_regular_file(place, ignored) && !fs::is_empty(place, ignored);
}

void require_force(const fs::path& file, std::string_view reason) {
    if (!is_forced()) {
        fail("{}: {}; choose another name, or add --force to replace it", os::to_utf8(file), reason);
    }
}

void require_force_for_non_media(const fs::path& output) {
    if (!has_content(output)) {
        return;
    }
    const fs::path place = final_path(output);
    if (lower_extension(place) != lower_extension(output) && place.has_extension()) {
        require_force(output, fmt::format("is a link to {}, which is another kind of file", os::to_utf8(place)));
    }
    std::string start(4, '\0');
    std::ifstream(place, std::ios::binary).read(start.data(), std::ssize(start));
    if (start == "glTF" || start.starts_with('{')) {
        require_force(output, "holds a model or a document, and not a picture or a video");
    }
}

void claim_picture(const fs::path& output) {
    claim_output(output);
    require_force_for_non_media(output);
}

}  // namespace floof
