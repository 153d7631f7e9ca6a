# Its own CMakeLists.txt installs no file for pkg-config.
cmake_minimum_required(VERSION 3.25)
project(yaml C)
include(../PkgConfig.cmake)

add_subdirectory(${SOURCE} source)
install_pkg_config(yaml-0.1 -lyaml -DYAML_DECLARE_STATIC)
