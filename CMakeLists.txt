cmake_minimum_required(VERSION 3.25)
project(Floof VERSION 0.1.0 LANGUAGES C CXX)

option(FLOOF_BUILD_TESTS "Build the tests" ON)
option(FLOOF_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

include(cmake/Modules.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

foreach(module core material avatar import tracking animation fur gl render platform output runtime editor cli)
    if(EXISTS ${PROJECT_SOURCE_DIR}/app/${module}/CMakeLists.txt)
        add_subdirectory(app/${module})
    endif()
endforeach()

if(FLOOF_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
