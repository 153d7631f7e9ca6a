# Split into a header and a library, as on Debian, and without TLS or compression, which no local server needs.
cmake_minimum_required(VERSION 3.25)
project(httplib CXX)
include(../PkgConfig.cmake)

execute_process(COMMAND /usr/bin/python3 ${SOURCE}/split.py --out ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
add_library(httplib STATIC ${PROJECT_BINARY_DIR}/httplib.cc)

install(TARGETS httplib)
install(FILES ${PROJECT_BINARY_DIR}/httplib.h DESTINATION include)
install_pkg_config(cpp-httplib "-lhttplib -lws2_32" "")
