pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
find_program(FLATC flatc REQUIRED)

add_subdirectory(video/module)

set(schema ${CMAKE_CURRENT_SOURCE_DIR}/inference/tflite.fbs)
set(generated ${PROJECT_BINARY_DIR}/generated/tflite)
add_custom_command(OUTPUT ${generated}/tflite_generated.h DEPENDS ${schema}
                   COMMAND ${FLATC} --cpp -o ${generated} ${schema})
add_library(floof_tflite_schema INTERFACE ${generated}/tflite_generated.h)
target_include_directories(floof_tflite_schema SYSTEM INTERFACE ${generated})

floof_module(tracking EXCEPT video/module
                      PUBLIC floof_core floof_sound
                      PRIVATE floof_tflite_schema PkgConfig::libzip)
add_dependencies(floof_tracking floof_capture)
set_source_files_properties(video/capture.cpp PROPERTIES
                            COMPILE_DEFINITIONS FLOOF_CAPTURE_MODULE="$<TARGET_FILE:floof_capture>")
# These loops run over every pixel or activation of every frame.
set_source_files_properties(face/crop.cpp inference/arithmetic_steps.cpp inference/dense_layer.cpp
                            inference/layout_steps.cpp inference/plain_kernels.cpp PROPERTIES
                            SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS "-O3;-fopenmp-simd;-fno-trapping-math;-ffp-contract=fast")

if(LINUX)
    find_library(XNNPACK_LIBRARY XNNPACK REQUIRED)
    target_link_libraries(floof_tracking PRIVATE ${XNNPACK_LIBRARY})
elseif(WIN32)
    target_link_libraries(floof_tracking PRIVATE strmiids)
    # GCC cannot align Windows' stack for AVX, but spills registers to it as if it had.
    target_compile_options(floof_tracking PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
