pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb xcb-xinput)
find_package(glfw3 3.3 REQUIRED GLOBAL)

floof_module(platform PUBLIC floof_gl PRIVATE PkgConfig::egl PkgConfig::x11 PkgConfig::xcb glfw)
# Xlib's macros take common words.
set_source_files_properties(display_loss.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
