find_package(PNG REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

floof_module(core PUBLIC fmt::fmt glm::glm nlohmann_json::nlohmann_json Threads::Threads
                  PRIVATE PNG::PNG PkgConfig::stb)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS FLOOF_DATA_DIR="${PROJECT_SOURCE_DIR}")
