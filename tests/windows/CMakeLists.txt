# What tools/windows/package has made, installed and used under Wine. It is compared with the program in build/.
if(WIN32)
    add_test(NAME windows.installed COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.py -v)
    set_property(TEST windows.installed PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tools
                 FLOOF_PACKAGE=${PROJECT_SOURCE_DIR}/build/floof-${PROJECT_VERSION}-windows)
    set_tests_properties(windows.installed PROPERTIES TIMEOUT 1800 COST 100)
endif()
