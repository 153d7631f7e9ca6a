# Installs NAME.pc, which says how to link a library that a recipe has built.
function(install_pkg_config name libraries flags)
    file(WRITE ${PROJECT_BINARY_DIR}/${name}.pc
         "prefix=${CMAKE_INSTALL_PREFIX}\nName: ${name}\nDescription: ${name}\nVersion: 0\n"
         "Libs: -L\${prefix}/lib ${libraries}\nCflags: ${flags}\n")
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()
