floof_tests(output floof_output)
if(WIN32)
    return()
endif()

pkg_check_modules(pipewire QUIET libpipewire-0.3)
target_include_directories(output_tests SYSTEM PRIVATE ${pipewire_INCLUDE_DIRS})

# These look at the built program's outputs through FFmpeg, Chromium, an X server and PipeWire.
foreach(suite recording consumers pipewire)
    add_test(NAME output.${suite} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py -v)
    set_property(TEST output.${suite} PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tools
                 FLOOF_PROGRAM=$<TARGET_FILE:floof> MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/shader_cache)
    set_property(TEST output.${suite} PROPERTY TIMEOUT 900)
endforeach()
set_property(TEST output.pipewire PROPERTY SKIP_RETURN_CODE 77)

add_executable(picture_producer EXCLUDE_FROM_ALL producer/picture_producer.cpp)
target_link_libraries(picture_producer PRIVATE floof_output)
floof_warnings(picture_producer)
