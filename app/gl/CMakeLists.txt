find_program(FLOOF_GLAD glad REQUIRED)
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
                   COMMAND ${FLOOF_GLAD} --quiet --reproducible --api gl:core=4.5 --extensions= --out-path ${glad_dir} c
                   # A program that uses the fur library may well have a glad of its own.
                   COMMAND sed -i -E "s/\\b(glad_|gladLoadGL|GLAD_GL_VERSION)/floof_&/g" ${glad_dir}/src/gl.c
                           ${glad_dir}/include/glad/gl.h
                   COMMENT "Generating the OpenGL loader" VERBATIM)
add_library(floof_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(floof_glad SYSTEM PUBLIC $<BUILD_INTERFACE:${glad_dir}/include>)
set_target_properties(floof_glad PROPERTIES EXPORT_NAME glad)

floof_module(gl PUBLIC floof_core floof_glad)
# In a unity build GCC takes each source for a header, which is what this warning is about.
target_compile_options(floof_gl PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# For the binding points, which are declared in shaders/.
target_include_directories(floof_gl PRIVATE ${PROJECT_SOURCE_DIR})
