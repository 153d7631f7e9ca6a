#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <future>

#include "cli/command.h"
#include "cli/values.h"
#include "core/error.h"
#include "core/log.h"
#include "core/text.h"
#include "os/utf8.h"
#include "runtime/control_socket.h"
#include "runtime/remote_commands.h"

namespace floof {
namespace {

std::string numbers_of(const std::vector<int>& processes) {
    std::vector<std::string> numbers(processes.size());
    std::ranges::transform(processes, numbers.begin(), [](int process) { return std::to_string(process); });
    return join(numbers);
}

std::vector<int> chosen_processes(std::optional<int> to, bool all) {
    std::vector<int> running = listening_processes();
    if (to) {
        return {*to};
    }
    if (running.empty()) {
        fail("no Floof is running; start the studio or `floof stream` first. They are looked for in {}",
             os::channel_location());
    }
    if (running.size() == 1 || all) {
        return running;
    }
    std::vector<int> awake = responding_processes(running);
    if (awake.size() > 1) {
        fail("several Floofs are running, as processes {}; choose one with --to PROCESS, or use --all",
             numbers_of(awake));
    }
    std::erase_if(running, [&](int process) { return std::ranges::count(awake, process) > 0; });
    if (awake.empty()) {
        fail("no Floof answers; processes {} may be stuck or suspended", numbers_of(running));
    }
    log_warning(fmt::format("the command goes to process {} alone, as there is no answer from {}", awake.front(),
                            numbers_of(running)));
    return awake;
}

/// All are asked at once, so that a slow or silent one delays no other.
void send_to_all(const std::vector<int>& processes, const std::vector<std::string>& words) {
    std::vector<std::future<std::string>> replies(processes.size());
    std::ranges::transform(processes, replies.begin(),
                           [&](int process) { return std::async(std::launch::async, send_command, process, words); });
    std::vector<std::string> failures;
    for (std::size_t at = 0; at < processes.size(); ++at) {
        try {
            fmt::print("{}{}", replies[at].get(), at + 1 < processes.size() && words[0] == "status" ? "\n" : "");
            std::fflush(stdout);
        } catch (const Error& error) {
            if (processes.size() == 1) {
                throw;
            }
            failures.push_back(fmt::format("process {}: {}", processes[at], error.what()));
        }
    }
    if (!failures.empty()) {
        throw Error(join(failures, "\n"));
    }
}

}  // namespace

void run_ctl(const Arguments& arguments) {
    std::vector<std::string> words;
    std::optional<int> to;
    bool all = false;
    std::optional<double> seconds;
    arguments.with_footer(remote_command_help())
        .parse(std::vector<Option>{
            {"COMMAND", &words, "", "One of those below, with its arguments."},
            {"--for", into(seconds, number_value, kShortestCueSeconds, kLongestCueSeconds), "SECONDS",
             "Make the change a passing cue, which ends by itself and is never saved."},
            {"--to", into(to, whole_value, 1, 1 << 30), "PROCESS", "Which Floof, if several are running."},
            {"--all", &all, "", "Send it to every running Floof."}});
    check_remote_command(with_duration(words, seconds));
    // The running Floof has another working folder.
    const auto make_absolute = [](std::string& text, std::size_t start) {
        if (std::error_code ignored; std::filesystem::is_regular_file(os::to_path(text.substr(start)), ignored)) {
            text = text.substr(0, start) + std::filesystem::absolute(os::to_path(text.substr(start))).string();
        }
    };
    for (std::size_t at = 1; at < words.size(); ++at) {
        if ((words[0] == "preset" || words[0] == "coat" || words[0] == "gesture") && at == 1) {
            make_absolute(words[at], 0);
        } else if (words[0] == "set" && words[at].find('.', words[at].find('=') + 1) != std::string::npos) {
            make_absolute(words[at], words[at].find('=') + 1);
        }
    }
    send_to_all(chosen_processes(to, all || words[0] == "status"), with_duration(words, seconds));
}

}  // namespace floof
