find_package(GTest REQUIRED)
include(GoogleTest)

floof_precompile(floof_test_headers <gtest/gtest.h>)
target_link_libraries(floof_test_headers PRIVATE GTest::gtest)
target_compile_options(floof_test_headers PRIVATE -O1)

add_subdirectory(support)
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM suites REPLACE "/CMakeLists.txt$" "")
list(REMOVE_ITEM suites support)
foreach(suite ${suites})
    add_subdirectory(${suite})
endforeach()
