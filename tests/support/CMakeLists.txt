floof_sources(sources)
add_library(floof_test_support STATIC ${sources})
target_include_directories(floof_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(floof_test_support PUBLIC floof_avatar GTest::gtest
                                         PRIVATE GIF::GIF PkgConfig::stb PkgConfig::floof_webp)
set_source_files_properties(folders.cpp PROPERTIES COMPILE_DEFINITIONS FLOOF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(floof_test_support PRIVATE -O1)
floof_use_precompiled(floof_test_support floof_test_headers)
floof_warnings(floof_test_support)
