pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
find_package(glfw3 3.3 REQUIRED GLOBAL)

floof_module(platform PUBLIC floof_gl PRIVATE PkgConfig::egl glfw)
