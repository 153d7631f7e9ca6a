// A program for the tests to start, as Windows has no shell that passes text unchanged.
#include <fcntl.h>
#include <io.h>

#include <fstream>
#include <iostream>
#include <thread>

#include "os/crash.h"
#include "os/environment.h"
#include "os/folders.h"
#include "os/process.h"
#include "os/stop_signal.h"
#include "os/utf8.h"
#include "os/windows/win32.h"

#include "../tasks.h"

namespace {

using namespace floof;

int obey(const std::vector<std::string>& words) {
    const std::string& order = words.at(1);
    if (order == "words") {
        for (const std::string& word : std::span(words).subspan(2)) {
            std::cout << '[' << word << ']';
        }
        std::cerr << "oops";
        return 3;
    }
    if (order == "variables") {
        std::cout << os::environment("FLOOF_TEST_A") << ' ' << os::environment("FLOOF_TEST_AB");
    } else if (order == "copy") {
        std::ofstream(os::to_path(words.at(2)), std::ios::binary) << std::cin.rdbuf();
    } else if (order == "hang") {
        test::obey(order, words.at(2));
    } else if (order == "start") {
        os::Process({.words = {words[0], "hang", words.at(2)}, .own_group = false}).wait();
    } else if (order == "task") {
        os::Process(test::served_task(), "hang", words.at(2)).wait();
    } else if (order == "stoppable") {
        os::catch_stop_signals();
        std::cout << '.' << std::flush;
        while (!os::stop_requested()) {
            Sleep(10);
        }
        return 7;
    } else if (order == "crash") {
        SetErrorMode(SEM_NOGPFAULTERRORBOX);
        SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* /*fault*/) -> LONG { return EXCEPTION_EXECUTE_HANDLER; });
        os::note_crashes(os::to_path(words.at(2)), "heading");
        RaiseException(EXCEPTION_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, nullptr);
    }
    return 0;
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> words = os::command_line(argc, argv);
    os::serve_task(test::served_task(), words);
    _setmode(_fileno(stdin), _O_BINARY);
    return obey(words);
} catch (const std::exception&) {
    return 100;
}
