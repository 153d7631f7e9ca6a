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
    foreach(package libcli11-dev libflatbuffers-dev libglm-dev libimgui-dev libxxhash-dev nlohmann-json3-dev python3-glad)
        install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/floof/notices RENAME ${package}
                COMPONENT app OPTIONAL)
    endforeach()
endif()

function(floof_install_headers module)
    list(TRANSFORM ARGN PREPEND app/${module}/)
    install(FILES ${ARGN} DESTINATION include/floof/${module} COMPONENT dev)
endfunction()

# The library's public interface. Programs depend on these headers, so they change only by growing, with new members
# last. They may include no other header of Floof's; tests/package checks both.
floof_install_headers(avatar avatar.h complete_mesh.h from_triangles.h licence.h mesh.h pose.h rig.h skeleton.h
                      surface.h surface_groom.h surface_look.h touch.h)
floof_install_headers(core error.h face_shapes.h files.h image.h json_file.h paths.h transform.h)
floof_install_headers(gl api.h)
floof_install_headers(material effects.h lighting.h material.h parameter.h parameter_members.inc preset_file.h
                      sections.h shell_parameters.def shell_params.h sprite_parameters.def sprite_params.h
                      strand_parameters.def strand_params.h)
floof_install_headers(render camera.h frame_settings.h host_view.h readback.h renderer.h)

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
set(CPACK_DEBIAN_APP_PACKAGE_RECOMMENDS "pulseaudio-utils, xdg-utils")
set(CPACK_DEBIAN_APP_PACKAGE_SUGGESTS "obs-studio, pipewire, v4l2loopback-dkms, www-browser")

set(CPACK_DEBIAN_DEV_PACKAGE_NAME libfloof-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "Floof's fur as a library for other OpenGL programs.")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS
    "libbullet-dev, libfmt-dev, libgif-dev, libglm-dev, libpng-dev, libpugixml-dev, libstb-dev, libwebp-dev, \
nlohmann-json3-dev, pkgconf")
include(CPack)
cpack_add_component(app)
cpack_add_component(dev DEPENDS app)
