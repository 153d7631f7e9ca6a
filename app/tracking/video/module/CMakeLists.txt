# The module that reads cameras and clips. It is loaded on first use.
floof_sources(sources)
add_library(floof_capture MODULE ${sources})
set_target_properties(floof_capture PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(floof_capture PRIVATE ${PROJECT_SOURCE_DIR}/app)
floof_warnings(floof_capture)

# Debian ships OpenCV's CMake files only with all of its modules, and Floof needs few.
find_path(OPENCV_INCLUDE_DIR opencv2/videoio.hpp PATH_SUFFIXES opencv4 REQUIRED)
target_include_directories(floof_capture SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})

set(libraries opencv_videoio opencv_core avformat avcodec avutil)
if(WIN32)
    # All but FFmpeg is linked in, so what OpenCV needs must be named too.
    list(INSERT libraries 1 opencv_imgcodecs opencv_imgproc)
    list(APPEND libraries avdevice swscale z)
    target_link_options(floof_capture PRIVATE -static-libgcc -static-libstdc++)
endif()
foreach(name ${libraries})
    find_library(FLOOF_${name}_LIBRARY ${name} REQUIRED)
    target_link_libraries(floof_capture PRIVATE ${FLOOF_${name}_LIBRARY})
endforeach()

pkg_check_modules(matroska REQUIRED IMPORTED_TARGET libmatroska libebml)
target_link_libraries(floof_capture PRIVATE PkgConfig::matroska)
