find_program(FLOOF_CCACHE ccache)
if(FLOOF_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_C_COMPILER_LAUNCHER ${FLOOF_CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${FLOOF_CCACHE})
endif()

function(floof_warnings target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             $<$<BOOL:${FLOOF_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# Makes the library floof_NAME from every source in the current folder but main.cpp.
# Its headers are included as "NAME/header.h".
function(floof_module name)
    cmake_parse_arguments(PARSE_ARGV 1 LINK "" "" "PUBLIC;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(floof_${name} STATIC ${sources})
    target_include_directories(floof_${name} PUBLIC ${PROJECT_SOURCE_DIR}/app)
    target_link_libraries(floof_${name} PUBLIC ${LINK_PUBLIC} PRIVATE ${LINK_PRIVATE})
    floof_warnings(floof_${name})
endfunction()

# Makes the program NAME_tests from every source in the current folder; further arguments are libraries.
function(floof_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE floof_test_support GTest::gtest_main ${ARGN})
    # GoogleTest's headers dominate compile time, so a folder's tests are one unit.
    set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(${name}_tests PRIVATE -O1)
    floof_warnings(${name}_tests)
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES TIMEOUT 600 ENVIRONMENT FLOOF_FACE_MODEL_URL=)
endfunction()
