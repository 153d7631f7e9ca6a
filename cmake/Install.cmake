# `cmake --install` and CPack. The program finds its files relative to itself, so the layout under the prefix is fixed.

install(DIRECTORY shaders materials DESTINATION share/floof COMPONENT app)
install(FILES LICENSE THIRD_PARTY.md DESTINATION share/doc/floof COMPONENT app)

if(FLOOF_BUILD_APP)
    set(man_page ${PROJECT_BINARY_DIR}/floof.1)
    add_custom_command(OUTPUT ${man_page} DEPENDS floof packaging/make_man_page.py
                       COMMAND ${PROJECT_SOURCE_DIR}/packaging/make_man_page.py $<TARGET_FILE:floof> ${man_page})
    add_custom_target(man_page ALL DEPENDS ${man_page})

    install(TARGETS floof RUNTIME DESTINATION bin COMPONENT app)
    install(TARGETS floof_capture LIBRARY DESTINATION lib/floof COMPONENT app)
    install(DIRECTORY avatars DESTINATION share/floof COMPONENT app)
    install(PROGRAMS tools/get-face-model DESTINATION share/floof/tools COMPONENT app)
    install(FILES README.md DESTINATION share/doc/floof COMPONENT app)
    install(DIRECTORY docs DESTINATION share/doc/floof COMPONENT app)
    install(FILES ${man_page} DESTINATION share/man/man1 COMPONENT app)
    install(FILES packaging/floof.desktop DESTINATION share/applications COMPONENT app)
    install(FILES packaging/floof.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT app)
    install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME floof COMPONENT app)
    # These are compiled in, so their notices travel with the program.
    foreach(package libcli11-dev libflatbuffers-dev libglm-dev libimgui-dev nlohmann-json3-dev python3-glad)
        install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/floof/notices RENAME ${package}
                COMPONENT app OPTIONAL)
    endforeach()
endif()

# Installs these headers and all that they include. Programs depend on them, so they change only by growing.
function(floof_install_headers)
    set(waiting ${ARGN})
    while(waiting)
        list(POP_FRONT waiting header)
        if(NOT header IN_LIST installed)
            list(APPEND installed ${header})
            cmake_path(GET header PARENT_PATH folder)
            install(FILES app/${header} DESTINATION include/floof/${folder} COMPONENT dev)
            set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS app/${header})
            file(STRINGS app/${header} lines REGEX "^#(include|define FLOOF_TABLE) \"")
            list(TRANSFORM lines REPLACE "^[^\"]*\"([^\"]+)\".*" "\\1")
            list(APPEND waiting ${lines})
        endif()
    endwhile()
endfunction()

floof_install_headers(avatar/complete_mesh.h avatar/from_triangles.h avatar/surface_look.h core/error.h core/paths.h gl/api.h
                      material/preset_file.h material/sections.h material/sprite_params.h material/strand_params.h
                      render/readback.h render/renderer.h)

include(CMakePackageConfigHelpers)
list(TRANSFORM FLOOF_LIBRARY_MODULES PREPEND floof_ OUTPUT_VARIABLE libraries)
install(TARGETS ${libraries} floof_glad EXPORT FloofTargets ARCHIVE DESTINATION lib COMPONENT dev)
install(EXPORT FloofTargets NAMESPACE Floof:: DESTINATION lib/cmake/Floof COMPONENT dev)
configure_package_config_file(cmake/FloofConfig.cmake.in FloofConfig.cmake INSTALL_DESTINATION lib/cmake/Floof)
write_basic_package_version_file(FloofConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/FloofConfig.cmake ${PROJECT_BINARY_DIR}/FloofConfigVersion.cmake
              cmake/LibraryDependencies.cmake DESTINATION lib/cmake/Floof COMPONENT dev)
install(DIRECTORY examples DESTINATION share/doc/libfloof-dev COMPONENT dev)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Floof authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_ENABLE_COMPONENT_DEPENDS ON)

set(CPACK_DEBIAN_APP_PACKAGE_NAME floof)
set(CPACK_DEBIAN_APP_PACKAGE_SECTION video)
set(CPACK_DEBIAN_APP_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_APP_DESCRIPTION "A webcam drives an avatar in real-time fur, for OBS with clean alpha.")
# Beside the linked libraries: what is loaded or started on use.
set(CPACK_DEBIAN_APP_PACKAGE_DEPENDS "ca-certificates, curl, ffmpeg, fonts-inter, libasound2-plugins, libgl1")
set(CPACK_DEBIAN_APP_PACKAGE_RECOMMENDS pulseaudio-utils)
set(CPACK_DEBIAN_APP_PACKAGE_SUGGESTS "obs-studio, v4l2loopback-dkms")

set(CPACK_DEBIAN_DEV_PACKAGE_NAME libfloof-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "Floof's fur as a library for other OpenGL programs.")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS
    "libbullet-dev, libfmt-dev, libglm-dev, libpng-dev, libpugixml-dev, libstb-dev, nlohmann-json3-dev, pkgconf")
include(CPack)
cpack_add_component(app)
cpack_add_component(dev DEPENDS app)
