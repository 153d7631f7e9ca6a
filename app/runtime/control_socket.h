#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace floof {

// Each running Floof has a Unix socket, named after its process, in a folder that only the user can enter. A browser
// cannot open one, so no web page can send a command.

std::filesystem::path control_folder();

class ControlServer {
public:
    /// Called on the server's thread, one command at a time. It returns what to print; what it throws is thrown again
    /// by send_command().
    using Handler = std::function<std::string(const std::vector<std::string>& words)>;

    /// Throws Error if the folder cannot be made, or is open to other users.
    ControlServer(int process, Handler handler);
    ~ControlServer();

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
};

/// The processes that listen, in rising order. It removes the sockets that dead ones have left.
std::vector<int> listening_processes();

std::string send_command(int process, const std::vector<std::string>& words);

}  // namespace floof
