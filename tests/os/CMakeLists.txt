floof_tests(os floof_os)

if(WIN32)
    add_executable(os_test_child windows/child.cpp)
    target_link_libraries(os_test_child PRIVATE floof_os)
    floof_warnings(os_test_child)
    add_dependencies(os_tests os_test_child)
endif()
