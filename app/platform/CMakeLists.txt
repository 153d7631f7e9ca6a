find_package(glfw3 3.3 REQUIRED GLOBAL)

floof_module(platform PUBLIC floof_gl PRIVATE glfw)

if(LINUX)
    pkg_check_modules(desktop REQUIRED IMPORTED_TARGET egl x11 xcb xcb-xinput)
    target_link_libraries(floof_platform PRIVATE PkgConfig::desktop)
    # Xlib's macros take common words.
    set_source_files_properties(linux/display_loss.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
elseif(WIN32)
    target_link_libraries(floof_platform PRIVATE opengl32)
endif()
