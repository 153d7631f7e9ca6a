#include "support/ffmpeg.h"

#include <gtest/gtest.h>

#include "os/process.h"

namespace floof::test {
namespace {

std::string read_all_of(os::Process& program) {
    std::string text;
    while (program.pipe().read_some(text, std::chrono::milliseconds(100))) {
    }
    EXPECT_TRUE(program.wait().succeeded()) << program.errors();
    return text;
}

}  // namespace

std::string output_of(std::vector<std::string> command) {
    os::Process program({.words = std::move(command), .streams = os::Streams::kPipeOutput});
    std::string text = read_all_of(program);
    EXPECT_EQ(program.errors(), "");
    std::erase(text, '\r');
    return text;
}

std::string run_ffmpeg(const ScratchFolder& folder, std::string_view arguments) {
    std::vector<std::string> words = {"ffmpeg", "-nostdin", "-v", "error", ""};
    char quote = 0;
    for (const char letter : arguments) {
        if (letter == quote || (quote == 0 && (letter == '"' || letter == '\''))) {
            quote = quote == 0 ? letter : '\0';
        } else if (letter == ' ' && quote == 0) {
            words.emplace_back();
        } else {
            words.back() += letter;
        }
    }
    std::erase(words, "");
    const CurrentFolder current(folder.path());
    os::Process ffmpeg({.words = words, .streams = os::Streams::kPipeOutput});
    return read_all_of(ffmpeg);
}

}  // namespace floof::test
