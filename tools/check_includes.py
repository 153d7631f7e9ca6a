#!/usr/bin/python3
"""Checks that each folder of app/ includes only the folders and the libraries that the layout allows it, and that
only the system layers use the operating system.

Usage: check_includes.py [APP_FOLDER]
"""
import os
import re
import sys
from pathlib import Path
from typing import Iterator, Optional

# The arrows are transitive, and every folder but os may use core.
ARROWS: dict[str, list[str]] = {
    "os": [],
    "core": ["os"],
    "sound": [],
    "material": [],
    "avatar": ["material"],
    "import": ["avatar"],
    "folder": ["import"],
    "export": ["import"],
    "tracking": ["sound"],
    "animation": ["avatar"],
    "fur": ["avatar"],
    "gl": [],
    "render": ["gl", "fur"],
    "platform": ["gl"],
    "output": ["platform", "sound"],
    "maker": ["folder", "fur"],
    "document": ["folder", "export", "animation", "maker"],
    "runtime": ["document", "tracking", "render", "output"],
    "studio": ["runtime"],
    "editor": ["studio"],
    "cli": ["editor"],
}

# `render` and what it includes are a library for other programs, so they do without these.
APP_ONLY_LIBRARIES = {"assimp": "Assimp", "opencv2": "OpenCV", "opencv4": "OpenCV", "GLFW": "GLFW", "EGL": "EGL"}

# `studio` holds the logic that needs no window, so that it can be tested without one.
WINDOW_HEADERS = ("imgui", "GLFW/", "platform/window.h")

# These modules, and folders with these names, may use the operating system. All other code must suit every system.
SYSTEM_MODULES = {"os", "platform"}
SYSTEM_FOLDERS = {"linux", "windows"}

# C++20's headers, less <cerrno> and <csignal>, whose numbers belong to the system.
STANDARD_HEADERS = set("""
    algorithm any array atomic barrier bit bitset cassert cctype cfenv cfloat charconv chrono cinttypes climits clocale
    cmath codecvt compare complex concepts condition_variable coroutine csetjmp cstdarg cstddef cstdint cstdio cstdlib
    cstring ctime cuchar cwchar cwctype deque exception execution filesystem format forward_list fstream functional
    future initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map memory
    memory_resource mutex new numbers numeric optional ostream queue random ranges ratio regex scoped_allocator
    semaphore set shared_mutex source_location span sstream stack stdexcept stop_token streambuf string string_view
    syncstream system_error thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray
    variant vector version""".split())

# The libraries that build on every system, by the first part of their headers' paths.
PORTABLE_LIBRARIES = set("""
    archive.h archive_entry.h assimp backends BulletSoftBody CLI draco ebml fmt gif_lib.h glad GLFW glm httplib.h
    imgui.h imgui_internal.h libavformat matroska meshoptimizer.h nlohmann opencv2 png.h pugixml.hpp stb_dxt.h
    stb_image.h stb_image_resize.h tflite_generated.h webp xnnpack.h xxhash.h yaml.h zip.h zlib.h""".split())

# Calls that need no system header, and what portable code uses instead. On Windows some are missing, and the others
# take text in the user's code page.
SYSTEM_CALLS = {
    "getenv secure_getenv setenv unsetenv putenv clearenv": "os/environment.h",
    "system popen pclose fork execl execlp execv execvp getpid kill signal sigaction _exit": "os/process.h",
    "mkdtemp mkstemp mkostemp mktemp tmpnam tmpfile realpath readlink getcwd chdir mkdir": "os/folders.h",
    "fopen freopen fdopen fileno fsync flock unlink strerror strerror_r perror": "os/files.h",
    "access lseek dup dup2 pipe2": "os/files.h or os/pipe.h",
    "isatty ioctl": "os/terminal.h",
    "sleep usleep nanosleep clock_gettime gettimeofday localtime_r gmtime_r timegm": "<chrono> or <fmt/chrono.h>",
    "strcasecmp strncasecmp strdup strndup strnlen strtok_r memmem asprintf": "<string> or core/text.h",
    "stbi_load stbi_loadf stbi_info png_image_begin_read_from_file png_image_write_to_file zip_open imread imwrite":
        "core/files.h, and give the library the bytes",
}
REPLACEMENTS = {name: instead for names, instead in SYSTEM_CALLS.items() for name in names.split()}

# A call of a free function: not of a member, nor of something in a namespace of ours.
CALL = re.compile(r"(?<![\w.>:])(?:std::|cv::|::)?(\w+)\s*\(")
# Our own members may be called `read` or `close`, so those count only with the global scope's `::`.
SYSTEM_NAME = re.compile(r"(?<![\w.>:])(errno|environ|ssize_t|pid_t|off_t|M_PI\w*|pthread_\w+|__linux__|_WIN32"
                         r"|::(?:open|close|read|write))\b")
SYSTEM_PATH = re.compile(r'"/(proc|sys)/')
COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'""", re.DOTALL)
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')


def reachable(folder: str) -> set[str]:
    return ({"os"} if folder == "os" else {folder, "core", "os"}).union(*map(reachable, ARROWS[folder]))


def included_folder(app: Path, file: Path, header: str) -> str:
    if header.startswith("."):
        header = os.path.relpath(file.parent / header, app)
    return header.split("/")[0]


def objection(folder: str, target: str, header: str) -> Optional[str]:
    if folder == "studio" and header.startswith(WINDOW_HEADERS):
        return "studio may not use ImGui or the window; code that does belongs in editor"
    if target in ARROWS and target not in reachable(folder):
        return f"{folder} may not include {target}; it may use {', '.join(sorted(reachable(folder)))}"
    if target in APP_ONLY_LIBRARIES and folder in reachable("render"):
        return f"{folder} is part of the rendering library, which may not use {APP_ONLY_LIBRARIES[target]}"
    return None


def unportable_include(target: str, header: str) -> Optional[str]:
    if target in ARROWS:
        if SYSTEM_FOLDERS.intersection(header.split("/")):
            return f"{header} is for one system; include it only from a folder named after that system"
    elif header not in STANDARD_HEADERS and target not in PORTABLE_LIBRARIES and target != "shaders":
        return (f"{header} is neither standard nor in PORTABLE_LIBRARIES; a system header may stand only in os, "
                "platform, and folders named linux or windows")
    return None


def unportable_code(code: str) -> Optional[str]:
    for name in CALL.findall(code):
        if name in REPLACEMENTS:
            return f"{name} is not the same on every system; use {REPLACEMENTS[name]}"
    found = SYSTEM_NAME.search(code)
    return f"{found[1]} belongs to one system; use the os module or standard C++" if found else None


def must_be_portable(file: Path) -> bool:
    """`file` is relative to app/. The system layers' own headers are portable, as all other code includes them."""
    if SYSTEM_FOLDERS.intersection(file.parts):
        return False
    return file.parts[0] not in SYSTEM_MODULES or file.suffix != ".cpp"


def file_problems(app: Path, file: Path) -> Iterator[str]:
    folder = file.relative_to(app).parts[0]
    portable = must_be_portable(file.relative_to(app))
    text = file.read_text(encoding="utf-8")
    bare = COMMENT_OR_LITERAL.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, (line, code) in enumerate(zip(text.split("\n"), bare.split("\n")), start=1):
        if include := INCLUDE.match(line):
            target = included_folder(app, file, include[1])
            reason = objection(folder, target, include[1])
            if portable and not reason:
                reason = unportable_include(target, include[1])
        elif portable and (path := SYSTEM_PATH.search(line)):
            reason = f"/{path[1]} belongs to one system; use the os module"
        else:
            reason = unportable_code(code) if portable else None
        if reason:
            yield f"{file}:{number}: {reason}"


def problems(app: Path) -> Iterator[str]:
    for folder in sorted(path for path in app.iterdir() if path.is_dir()):
        if folder.name not in ARROWS:
            yield f"{folder}: is not in the layout; add it to ARROWS in {Path(__file__).name}"
            continue
        for file in sorted(path for path in folder.rglob("*") if path.is_file() and path.name != "CMakeLists.txt"):
            yield from file_problems(app, file)


def main() -> int:
    found = list(problems(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1] / "app"))
    for problem in found:
        print(problem, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
