# Floof uses only the header.
cmake_minimum_required(VERSION 3.25)
project(xxhash NONE)
include(../PkgConfig.cmake)

install(FILES ${SOURCE}/xxhash.h DESTINATION include)
install_pkg_config(libxxhash "" "")
