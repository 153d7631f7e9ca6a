pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb)

floof_module(output PUBLIC floof_core PRIVATE floof_sound PkgConfig::httplib PkgConfig::stb PkgConfig::xcb)
