floof_module(render PUBLIC floof_avatar floof_material PRIVATE floof_fur floof_gl PkgConfig::stb)
# In a unity build GCC takes each source for a header, which is what this warning is about.
target_compile_options(floof_render PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# For the binding points, which are declared in shaders/.
target_include_directories(floof_render PRIVATE ${PROJECT_SOURCE_DIR})
