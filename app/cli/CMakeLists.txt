find_package(CLI11 REQUIRED)

floof_module(cli PUBLIC floof_editor PRIVATE CLI11::CLI11)
# Parsing takes no time to run, and optimising CLI11 takes long.
set_source_files_properties(command.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

add_executable(floof main.cpp)
target_link_libraries(floof PRIVATE floof_cli)
set_target_properties(floof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
floof_warnings(floof)
