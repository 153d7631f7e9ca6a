cmake_minimum_required(VERSION 3.25)
project(imgui CXX)
include(../PkgConfig.cmake)

file(GLOB sources ${SOURCE}/*.cpp ${SOURCE}/misc/cpp/*.cpp)
list(FILTER sources EXCLUDE REGEX demo)
add_library(imgui STATIC ${sources} ${SOURCE}/backends/imgui_impl_glfw.cpp ${SOURCE}/backends/imgui_impl_opengl3.cpp)
target_include_directories(imgui PRIVATE ${SOURCE})
target_compile_definitions(imgui PRIVATE GLFW_INCLUDE_NONE)

install(TARGETS imgui)
install(DIRECTORY ${SOURCE}/ DESTINATION include/imgui FILES_MATCHING PATTERN "im*.h" PATTERN examples EXCLUDE)
install_pkg_config(imgui "-limgui -lglfw3 -limm32" "-I\${prefix}/include/imgui")
