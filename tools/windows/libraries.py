"""The libraries of the Windows build, each after those that it needs, and with only the parts that Floof uses."""
from dataclasses import dataclass


@dataclass(frozen=True)
class Library:
    """A Debian source package. If recipes/ has a folder of its name, that builds it in place of its own CMake files:
    either as a CMake project, or as a script named `build`, which runs in the source and is told where to install."""

    package: str
    on: str = ""  # CMake options, with spaces between.
    off: str = ""
    values: str = ""  # The same, for NAME=VALUE.


@dataclass(frozen=True)
class Headers:
    """A Debian binary package that has only headers, which suit every system."""

    package: str


LIBRARIES: list[Library | Headers] = [
    Library("gcc-12"),
    Library("zlib"),
    Library("libpng1.6", off="PNG_SHARED PNG_TESTS PNG_EXECUTABLES"),
    Library("giflib"),
    Library("libwebp", off="WEBP_BUILD_ANIM_UTILS WEBP_BUILD_CWEBP WEBP_BUILD_DWEBP WEBP_BUILD_GIF2WEBP "
                           "WEBP_BUILD_IMG2WEBP WEBP_BUILD_VWEBP WEBP_BUILD_WEBPINFO WEBP_BUILD_WEBPMUX "
                           "WEBP_BUILD_EXTRAS"),
    Library("libstb"),
    Library("fmtlib", off="FMT_DOC FMT_TEST"),
    Library("glm"),
    Library("nlohmann-json3", off="JSON_BuildTests"),
    Library("pugixml"),
    Library("bullet"),
    Library("googletest", off="BUILD_GMOCK"),
    Library("glfw3", off="GLFW_BUILD_DOCS GLFW_BUILD_EXAMPLES GLFW_BUILD_TESTS"),
    Library("xxhash"),
    Library("libyaml"),
    Library("meshoptimizer"),
    Library("libzip", off="ENABLE_BZIP2 ENABLE_LZMA ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL BUILD_TOOLS "
                          "BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC"),
    Headers("libutfcpp-dev"),
    Library("libarchive", off="ENABLE_ACL ENABLE_CAT ENABLE_CNG ENABLE_CPIO ENABLE_ICONV ENABLE_OPENSSL ENABLE_TAR "
                              "ENABLE_TEST ENABLE_WERROR ENABLE_XATTR"),
    Library("draco", off="DRACO_JS_GLUE"),
    Library("assimp", on="ASSIMP_BUILD_FBX_IMPORTER ASSIMP_BUILD_OBJ_IMPORTER ASSIMP_NO_EXPORT",
            off="ASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT ASSIMP_BUILD_ASSIMP_TOOLS ASSIMP_BUILD_TESTS ASSIMP_BUILD_ZLIB "
                "ASSIMP_WARNINGS_AS_ERRORS"),
    Headers("libcli11-dev"),
    Headers("libflatbuffers-dev"),
    Library("imgui"),
    Library("cpp-httplib"),
    Library("libebml"),
    Library("libmatroska"),
    Library("opus"),
    Library("libvpx"),
    Library("dav1d"),
    Library("ffmpeg"),
    # For Windows it would download FFmpeg. It finds ours only if it is made to load pkg-config.
    Library("opencv", on="OPENCV_FFMPEG_SKIP_DOWNLOAD OPENCV_FFMPEG_SKIP_BUILD_CHECK",
            off="BUILD_TESTS BUILD_PERF_TESTS BUILD_opencv_apps BUILD_ZLIB BUILD_JAVA CV_TRACE VIDEOIO_ENABLE_PLUGINS "
                "PARALLEL_ENABLE_PLUGINS ENABLE_PRECOMPILED_HEADERS WITH_1394 WITH_ADE WITH_DIRECTX WITH_DSHOW "
                "WITH_EIGEN WITH_GSTREAMER WITH_IPP WITH_ITT WITH_JASPER WITH_JPEG WITH_LAPACK WITH_MSMF WITH_OPENCL "
                "WITH_OPENEXR WITH_OPENJPEG WITH_PNG WITH_PROTOBUF WITH_QUIRC WITH_TIFF WITH_WEBP WITH_WIN32UI",
            values="BUILD_LIST=videoio CPU_DISPATCH= OPENCV_INCLUDE_INSTALL_PATH=include OPENCV_LIB_INSTALL_PATH=lib "
                   "OPENCV_LIB_ARCHIVE_INSTALL_PATH=lib OPENCV_DLLVERSION= OPENCV_FFMPEG_USE_FIND_PACKAGE=PkgConfig"),
]
