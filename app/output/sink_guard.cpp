#include "output/sink_guard.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/output_guard.h"
#include "core/text.h"
#include "os/files.h"
#include "os/utf8.h"
#include "output/png_sequence.h"
#include "output/sink_spec.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// The whole numbers below `limit` that any piece of the text spells.
std::set<std::int64_t> numbers_spelt_in(std::string_view text, std::int64_t limit) {
    std::set<std::int64_t> numbers;
    for (; !text.empty(); text.remove_prefix(1)) {
        for (std::size_t length = 1; length <= text.size(); ++length) {
            const std::optional<std::uint32_t> number = parse_integer<std::uint32_t>(text.substr(0, length));
            if (!number || *number >= limit) {
                break;
            }
            numbers.insert(*number);
        }
    }
    return numbers;
}

/// The file that a sink writes, or all those of a sequence.
class SinkFiles {
public:
    SinkFiles(const SinkSpec& spec, std::int64_t frames) : target_(os::to_path(spec.target)), frames_(frames) {
        if (spec.type != &kPngSequenceSink) {
            listed_ = {target_};
            return;
        }
        sequence_.emplace(spec.target);
        // The number may be in a folder's name.
        const fs::path folder = final_path(os::to_path(sequence_->before_number()).parent_path() / ".");
        std::set<std::int64_t> numbers = {0};
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
            numbers.merge(numbers_spelt_in(os::to_utf8(entry->path().filename()), frames_));
        }
        for (std::int64_t number = 1; number < frames_; number *= 10) {
            numbers.insert(number);
        }
        for (const std::int64_t number : numbers) {
            listed_.push_back(os::to_path(sequence_->at(number)));
        }
    }

    /// Of a sequence, all that exist, and the first with each count of digits, where two patterns would begin to meet.
    const std::vector<fs::path>& listed() const { return listed_; }

    bool includes(const fs::path& file) const {
        if (!sequence_) {
            return is_same_file(target_, file);
        }
        const fs::path place = final_path(file);
        return std::ranges::any_of(numbers_spelt_in(os::to_utf8(place), frames_), [&](std::int64_t number) {
            return os::is_same_name(final_path(os::to_path(sequence_->at(number))), place);
        });
    }

private:
    fs::path target_;
    std::int64_t frames_;
    std::optional<NumberedPath> sequence_;
    std::vector<fs::path> listed_;
};

}  // namespace

void guard_sinks(const std::vector<std::string>& specs, std::optional<std::int64_t> most_frames) {
    constexpr std::int64_t kEndlessFrames = 1'000'000'000;  // Half a year at 60 a second.
    std::vector<fs::path> inputs;
    std::vector<SinkFiles> sinks;
    for (const std::string& text : specs) {
        const SinkSpec spec = parse_sink_spec(text);
        for (const std::string& name : {spec.background, spec.sound}) {
            if (has_content(os::to_path(name))) {
                inputs.push_back(os::to_path(name));
            }
        }
        if (!spec.target.empty() && spec.type->target == SinkTarget::kPath) {
            sinks.emplace_back(spec, std::min(most_frames.value_or(kEndlessFrames), kEndlessFrames));
        }
    }
    for (const SinkFiles& sink : sinks) {
        for (const fs::path& file : sink.listed()) {
            refuse_to_replace_input(file, inputs);
            require_force_for_non_media(file);
            if (std::ranges::any_of(sinks,
                                    [&](const SinkFiles& other) { return &other != &sink && other.includes(file); })) {
                fail<UsageError>("{}: is given as an output twice; give each its own place", os::to_utf8(file));
            }
        }
    }
}

}  // namespace floof
