find_program(FLOOF_CCACHE ccache)
if(FLOOF_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_C_COMPILER_LAUNCHER ${FLOOF_CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${FLOOF_CCACHE})
endif()

function(floof_warnings target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             $<$<BOOL:${FLOOF_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# Parsing these takes half of a typical file's compile time, so without a unity build they are precompiled, once.
function(floof_precompile target)
    add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/generated/empty.cpp)
    target_link_libraries(${target} PRIVATE fmt::fmt glm::glm)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <memory> <mutex>
                              <optional> <set> <span> <string> <thread> <variant> <vector> <fmt/format.h> <glm/glm.hpp>
                              <glm/gtc/quaternion.hpp> ${ARGN})
    floof_warnings(${target})
endfunction()

function(floof_use_precompiled target headers)
    target_precompile_headers(${target} REUSE_FROM ${headers})
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endfunction()

# The sources under the current folder, but for those in a folder that is named after another system.
function(floof_sources variable)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "(^|/)linux/")
    else()
        list(FILTER sources EXCLUDE REGEX "(^|/)windows/")
    endif()
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Makes the library floof_NAME from every source in the current folder but main.cpp and the folder after EXCEPT.
# Its headers are included as "NAME/header.h".
function(floof_module name)
    cmake_parse_arguments(PARSE_ARGV 1 LINK "" "EXCEPT" "PUBLIC;PRIVATE")
    floof_sources(sources)
    list(FILTER sources EXCLUDE REGEX "(^|/)main\\.cpp$")
    if(LINK_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "^${LINK_EXCEPT}/")
    endif()
    add_library(floof_${name} STATIC ${sources})
    target_include_directories(floof_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/app>
                                                    $<INSTALL_INTERFACE:include/floof>)
    set_target_properties(floof_${name} PROPERTIES EXPORT_NAME ${name})
    target_link_libraries(floof_${name} PUBLIC ${LINK_PUBLIC} PRIVATE ${LINK_PRIVATE})
    floof_use_precompiled(floof_${name} floof_headers)
    floof_warnings(floof_${name})
    if(name IN_LIST FLOOF_OPTIMISED_MODULES)
        target_compile_options(floof_${name} PRIVATE -O1)
    endif()
endfunction()

# Makes one of the programs for Windows, beside floof.exe, with Floof's icon and manifest.
function(floof_windows_program target file_name)
    if(NOT TARGET ${target})
        add_executable(${target} ${ARGN})
        floof_warnings(${target})
    endif()
    set(resources ${PROJECT_BINARY_DIR}/generated/${target}.rc)
    configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/program.rc.in ${resources})
    set_source_files_properties(${resources} PROPERTIES OBJECT_DEPENDS
        "${PROJECT_SOURCE_DIR}/packaging/windows/program.manifest;${PROJECT_SOURCE_DIR}/packaging/windows/floof.ico")
    target_sources(${target} PRIVATE ${resources} ${PROJECT_SOURCE_DIR}/packaging/windows/strong_gpu.c)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

# Makes the program NAME_tests from every source in the current folder, and the tests in its folder for this system.
# Further arguments are libraries.
function(floof_tests name)
    string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp ${system}/*_test.cpp)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE floof_test_support GTest::gtest_main ${ARGN})
    floof_use_precompiled(${name}_tests floof_test_headers)
    target_compile_options(${name}_tests PRIVATE -O1)
    floof_warnings(${name}_tests)
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES TIMEOUT 600 ENVIRONMENT FLOOF_FACE_MODEL_URL=)
endfunction()
