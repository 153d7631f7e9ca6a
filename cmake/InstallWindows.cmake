# `cmake --install` for Windows: one folder, which works wherever it is put. tools/package --windows packs it.
if(NOT FLOOF_BUILD_APP)
    return()
endif()

install(TARGETS floof floof_without_console floof_window floof_capture DESTINATION .)
install(TARGETS floof_get_face_model DESTINATION share/floof/tools)
install(DIRECTORY avatars materials shaders DESTINATION share/floof)
install(DIRECTORY ${PROJECT_BINARY_DIR}/manual DESTINATION .)

# FFmpeg is put in the build folder too, so that the programs run there.
file(GLOB ffmpeg ${FLOOF_WINDOWS_LIBRARIES}/bin/ff*.exe ${FLOOF_WINDOWS_LIBRARIES}/bin/*-[0-9]*.dll)
find_file(FLOOF_WINPTHREAD libwinpthread-1.dll PATHS /lib REQUIRED)
file(COPY ${ffmpeg} ${FLOOF_WINPTHREAD} DESTINATION ${PROJECT_BINARY_DIR})
install(FILES ${ffmpeg} ${FLOOF_WINPTHREAD} DESTINATION .)

install(FILES /usr/share/fonts/opentype/inter/Inter-Regular.otf /usr/share/fonts/opentype/inter/Inter-SemiBold.otf
        DESTINATION fonts)

install(FILES LICENSE DESTINATION licences RENAME Floof.txt)
install(FILES THIRD_PARTY.md DESTINATION licences RENAME README.txt)
install(DIRECTORY ${FLOOF_WINDOWS_LIBRARIES}/notices/ DESTINATION licences REGEX googletest EXCLUDE)
# The compiler's own libraries, the font, glad, and the licences that Debian's notices only point to.
foreach(package fonts-inter gcc-mingw-w64-base mingw-w64-common python3-glad)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt)
endforeach()
foreach(licence Apache-2.0 GPL-2 GPL-3 LGPL-2.1 LGPL-3 MPL-2.0)
    install(FILES /usr/share/common-licenses/${licence} DESTINATION licences/common-licenses RENAME ${licence}.txt)
endforeach()
