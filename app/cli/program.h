#pragma once

#include <string_view>

#include "core/log.h"

namespace floof {

/// All of main(). `report` tells the user why the program has failed.
int run_program(int argc, char** argv, void (*report)(std::string_view message) = log_error);

}  // namespace floof
