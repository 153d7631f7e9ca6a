pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)

floof_module(platform PUBLIC floof_gl PRIVATE PkgConfig::egl)
