# Debian's source lacks the files that zlib's own CMakeLists.txt needs for Windows. Assimp needs minizip.
cmake_minimum_required(VERSION 3.25)
project(zlib C)
include(../PkgConfig.cmake)

file(GLOB sources ${SOURCE}/*.c)
add_library(z STATIC ${sources})
target_compile_definitions(z PRIVATE HAVE_UNISTD_H)
add_library(minizip STATIC ${SOURCE}/contrib/minizip/ioapi.c ${SOURCE}/contrib/minizip/unzip.c)
target_include_directories(minizip PRIVATE ${SOURCE})

install(TARGETS z minizip)
install(FILES ${SOURCE}/zlib.h ${SOURCE}/zconf.h DESTINATION include)
install(FILES ${SOURCE}/contrib/minizip/ioapi.h ${SOURCE}/contrib/minizip/unzip.h DESTINATION include/minizip)
install_pkg_config(zlib -lz "")
install_pkg_config(minizip "-lminizip -lz" "-I\${prefix}/include/minizip")
