# The manual as web pages, which the studio's Help menu opens. They are built beside the program, where it looks first.

find_program(FLOOF_CMARK cmark-gfm)
if(NOT FLOOF_CMARK)
    message(WARNING "cmark-gfm is not installed, so the studio's Help menu will have no manual to open.")
    return()
endif()

set(manual ${PROJECT_BINARY_DIR}/manual)
file(GLOB_RECURSE manual_sources CONFIGURE_DEPENDS docs/*)
# The list itself is a dependency, so that a page which is deleted goes.
file(CONFIGURE OUTPUT manual_sources.txt CONTENT "${manual_sources}")
add_custom_command(OUTPUT ${manual}/index.html
                   DEPENDS ${manual_sources} ${PROJECT_BINARY_DIR}/manual_sources.txt
                           packaging/make_manual.py packaging/manual.css
                   COMMAND ${PROJECT_SOURCE_DIR}/packaging/make_manual.py ${FLOOF_CMARK} ${PROJECT_SOURCE_DIR}/docs
                           ${manual} VERBATIM)
add_custom_target(manual_pages DEPENDS ${manual}/index.html)
add_dependencies(floof manual_pages)

# Not under share/doc, which some systems leave out.
if(PROJECT_IS_TOP_LEVEL AND NOT WIN32)
    install(DIRECTORY ${manual} DESTINATION share/floof COMPONENT app)
endif()
