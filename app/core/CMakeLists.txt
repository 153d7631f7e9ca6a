floof_module(core PUBLIC floof_os fmt::fmt glm::glm nlohmann_json::nlohmann_json
                  PRIVATE GIF::GIF PNG::PNG PkgConfig::stb PkgConfig::floof_webp)
target_compile_features(floof_core PUBLIC cxx_std_20)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS FLOOF_DATA_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS FLOOF_VERSION="${PROJECT_VERSION}")
