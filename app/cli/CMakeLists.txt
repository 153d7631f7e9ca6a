find_package(CLI11 REQUIRED)

floof_module(cli EXCEPT windows/get_face_model PUBLIC floof_editor PRIVATE CLI11::CLI11)
# Parsing takes no time to run, and optimising CLI11 takes long.
set_source_files_properties(command.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

add_executable(floof main.cpp)
target_link_libraries(floof PRIVATE floof_cli)
set_target_properties(floof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
floof_warnings(floof)

if(WIN32)
    floof_windows_program(floof floof)

    floof_windows_program(floof_without_console "Floof Studio" windows/studio/main.cpp)
    target_link_libraries(floof_without_console PRIVATE floof_cli)
    set_target_properties(floof_without_console PROPERTIES WIN32_EXECUTABLE ON)

    floof_windows_program(floof_get_face_model get-face-model windows/get_face_model/download.cpp
                          windows/get_face_model/main.cpp)
    target_link_libraries(floof_get_face_model PRIVATE floof_core bcrypt wininet)
endif()
