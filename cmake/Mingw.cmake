# The toolchain for cross-building for Windows on Debian. FLOOF_WINDOWS_LIBRARIES, in the environment, is the folder
# that tools/windows/build_libraries.py fills.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# A large unit has more sections than the usual object format can count. GCC 12 also counts on the registers that its
# own copy of an inline function leaves alone, though the linker may take another copy, which then breaks the caller.
set(CMAKE_CXX_FLAGS_INIT "-Wa,-mbig-obj -fno-ipa-ra")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

set(FLOOF_WINDOWS_LIBRARIES $ENV{FLOOF_WINDOWS_LIBRARIES} CACHE PATH "The libraries that were built for Windows")
set(CMAKE_FIND_ROOT_PATH ${FLOOF_WINDOWS_LIBRARIES} /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${FLOOF_WINDOWS_LIBRARIES}/include)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${FLOOF_WINDOWS_LIBRARIES}/include)
set(ENV{PKG_CONFIG_LIBDIR} ${FLOOF_WINDOWS_LIBRARIES}/lib/pkgconfig:${FLOOF_WINDOWS_LIBRARIES}/share/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
set(PKG_CONFIG_ARGN --static)
