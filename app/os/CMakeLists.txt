floof_module(os PUBLIC Threads::Threads PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
target_compile_features(floof_os PUBLIC cxx_std_20)

if(WIN32)
    target_link_libraries(floof_os PRIVATE ntdll winmm ws2_32)
    # Only the standard library calls it, and that is linked later. See windows/directory_stream.cpp.
    target_link_options(floof_os INTERFACE LINKER:--undefined=_wopendir)
endif()
