find_package(GTest REQUIRED)
include(GoogleTest)

floof_precompile(floof_test_headers <gtest/gtest.h>)
target_link_libraries(floof_test_headers PRIVATE GTest::gtest)
target_compile_options(floof_test_headers PRIVATE -O1)

add_subdirectory(support)
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM suites REPLACE "/CMakeLists.txt$" "")
list(REMOVE_ITEM suites support)
if(WIN32)
    # These start the Linux program, or check its set-up. tests/windows has those that start the one for Windows.
    list(REMOVE_ITEM suites end_to_end fuzz manual package tools)
endif()
foreach(suite ${suites})
    add_subdirectory(${suite})
endforeach()

if(WIN32)
    # Windows cannot copy a process, so these too must be able to start as the model reader.
    foreach(suite animation document editor export folder maker painting render runtime sprite studio)
        target_sources(${suite}_tests PRIVATE import/main.cpp)
    endforeach()
endif()
