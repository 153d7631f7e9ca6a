#include "cli/program.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include "cli/command.h"
#include "core/error.h"
#include "core/out_of_memory.h"
#include "core/output_guard.h"
#include "core/text.h"
#include "core/version.h"
#include "core/write_failure.h"
#include "import/isolate.h"
#include "os/environment.h"
#include "os/files.h"
#include "os/start_up.h"

namespace floof {
namespace {

struct NamedCommand {
    std::string_view name;
    std::string_view summary;
    void (*run)(const Arguments&);
};

constexpr std::array kCommands = {
#define FLOOF_COMMAND(run, name, summary) NamedCommand{name, summary, run},
#include "cli/commands.def"
#undef FLOOF_COMMAND
};

std::string command_list() {
    std::string text = "Commands, each with its own --help:";
    for (const NamedCommand& command : kCommands) {
        text += fmt::format("\n  floof {:<16}{}", command.name, command.summary);
    }
    return text;
}

/// Catches a mistyped command, which would otherwise be taken for an avatar.
void refuse_unknown_command(const std::vector<std::string>& words) {
    if (words.empty() || words[0].starts_with('-')) {
        return;
    }
    const bool names_a_group = std::ranges::any_of(
        kCommands, [&](const NamedCommand& command) { return command.name.starts_with(words[0] + ' '); });
    const bool has_operand = words.size() > 1 && !words[1].starts_with('-');
    if (names_a_group && words.size() == 2 && (words[1] == "--help" || words[1] == "-h")) {
        fmt::print("{}\n", command_list());
        throw ExitStatus();
    }
    if (names_a_group || has_operand) {
        fail<UsageError>("there is no command \"{}\".\n{}",
                         names_a_group && has_operand ? words[0] + ' ' + words[1] : words[0], command_list());
    }
}

void dispatch(std::vector<std::string> words) {
    if (words.size() == 1 && words[0] == "--version") {
        fmt::print("floof {}\n", version());
        return;
    }
    if (!words.empty() && words[0] == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    for (const NamedCommand& command : kCommands) {
        const std::vector<std::string_view> name = split(command.name, ' ');
        if (const auto [name_end, rest] = std::ranges::mismatch(name, words); name_end == name.end()) {
            command.run({fmt::format("floof {}", command.name), std::string(command.summary), {rest, words.end()}});
            return;
        }
    }
    refuse_unknown_command(words);
    run_studio({"floof", "Opens the studio: a live furry avatar and its editor.", words, command_list()});
}

/// A reader that has seen enough, such as `head`, is no error to report. The status is the one that a shell gives then.
int report_failed_printing(std::error_code cause) {
    constexpr int kBrokenPipeStatus = 141;
    if (cause == std::errc::broken_pipe) {
        return kBrokenPipeStatus;
    }
    log_error("cannot write to standard output: " +
              (cause == std::errc::bad_file_descriptor ? "it is closed" : write_failure(cause)));
    return 1;
}

}  // namespace

int run_program(int argc, char** argv, void (*report)(std::string_view message)) {
    const std::vector<std::string> words = os::command_line(argc, argv);
    os::prepare_process();
    serve_model_reader(words);
    explain_failed_allocations();
    start_output_guard();
    try {
        dispatch({words.begin() + 1, words.end()});
    } catch (const ExitStatus& status) {
        if (status.code != 0) {
            return status.code;
        }
    } catch (const UsageError& error) {
        report(error.what());
        return 2;
    } catch (const std::exception& error) {
        if (const auto* failure = dynamic_cast<const std::system_error*>(&error); failure && std::ferror(stdout) != 0) {
            return report_failed_printing(failure->code());
        }
        report(error.what());
        return 1;
    }
    return std::fflush(stdout) == 0 ? 0 : report_failed_printing(os::last_error());
}

}  // namespace floof
