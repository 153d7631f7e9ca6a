pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(matroska REQUIRED IMPORTED_TARGET libmatroska libebml)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

floof_module(output PUBLIC floof_core PRIVATE floof_sound PkgConfig::httplib PkgConfig::matroska PkgConfig::stb)

if(LINUX)
    pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb)
    target_link_libraries(floof_output PRIVATE PkgConfig::xcb)
elseif(WIN32)
    target_link_libraries(floof_output PUBLIC floof_platform PRIVATE d3d11 opengl32)

    floof_windows_program(floof_window floof-window windows/direct3d.cpp windows/window_program/main.cpp)
    target_link_libraries(floof_window PRIVATE floof_core d3d11 dwmapi)
    set_target_properties(floof_window PROPERTIES WIN32_EXECUTABLE ON)
    add_dependencies(floof_output floof_window)
endif()
