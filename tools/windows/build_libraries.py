#!/usr/bin/python3
"""Builds the libraries for Windows from Debian's source packages, unless the cache has them, and prints their folder.

A library is built again when its row in libraries.py, its recipe or the toolchain changes.
To take up Debian's updates, delete the cache.
"""
import argparse
import functools
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from libraries import LIBRARIES, Headers, Library

ROOT = Path(__file__).resolve().parents[2]
RECIPES = ROOT / "tools/windows/recipes"
TOOLCHAIN = ROOT / "cmake/Mingw.cmake"


def run(*command: Any, folder: Path) -> str:
    result = subprocess.run([str(word) for word in command], cwd=folder, stdin=subprocess.DEVNULL, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    if result.returncode != 0:
        raise RuntimeError(f"{command[0]} failed:\n{result.stdout[-6000:]}")
    return result.stdout


@functools.cache
def source_lists(folder: Path) -> list[str]:
    """apt's options for private lists of the source packages on the system's own mirrors."""
    (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
    targets = run("apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE) $(COMPONENT)", "Origin: Debian",
                  "Identifier: Packages", "Component: main", folder=folder)
    # The plain release comes first, since its updates list old versions whose files they no longer hold.
    mirrors = sorted(set(targets.splitlines()), key=lambda line: line.split()[1])
    (folder / "sources.list").write_text("".join(
        f"deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] {line}\n" for line in mirrors))
    options = [f"-oDir::Etc::SourceList={folder}/sources.list", "-oDir::Etc::SourceParts=-",
               f"-oDir::State::Lists={folder}/lists", f"-oDir::Cache={folder}"]
    run("apt-get", *options, "update", folder=folder)
    return options


def newer_first(one: str, other: str) -> int:
    return -1 if subprocess.run(["dpkg", "--compare-versions", one, "gt", other]).returncode == 0 else 1


def unpack(package: str, apt: list[str], folder: Path) -> Path:
    """The newest version that the mirror has, with Debian's patches."""
    listed = run("apt-cache", *apt, "showsrc", "--only-source", package, folder=folder)
    for version in sorted(set(re.findall(r"^Version: (\S+)", listed, re.M)), key=functools.cmp_to_key(newer_first)):
        try:
            run("apt-get", *apt, "source", "--only-source", f"{package}={version}", folder=folder)
            return next(path for path in folder.iterdir() if path.is_dir())
        except RuntimeError:
            print(f"warning: the mirror lists {package} {version}, but did not give it", file=sys.stderr)
    raise RuntimeError(f"apt has no source for {package}; run `sudo apt-get update`, and try again")


def build_with_cmake(library: Library, recipe: Path, source: Path, prefix: Path) -> None:
    folder = source.parent / "build"
    options = [f"-D{value}" for value in library.values.split()] + [f"-D{name}=ON" for name in library.on.split()]
    options += [f"-D{name}=OFF" for name in ["BUILD_SHARED_LIBS", "BUILD_TESTING", *library.off.split()]]
    run("cmake", "-S", recipe if recipe.exists() else source, "-B", folder, "-G", "Ninja", "--toolchain", TOOLCHAIN,
        f"-DSOURCE={source}", f"-DCMAKE_INSTALL_PREFIX={prefix}", "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG", "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG", *options, folder=source)
    run("cmake", "--build", folder, "--target", "install", folder=source)
    for static in prefix.glob("lib/*_static.a"):
        static.rename(static.with_name(static.name.replace("_static", "")))
    for dynamic in prefix.glob("lib/*.dll.a"):  # Some make one whatever they are told, and CMake would prefer it.
        if dynamic.with_name(dynamic.name.replace(".dll.a", ".a")).exists():
            dynamic.unlink()


def build(library: Library, source: Path, prefix: Path) -> None:
    recipe = RECIPES / library.package
    if (recipe / "build").exists():
        run(recipe / "build", prefix, folder=source)
    else:
        build_with_cmake(library, recipe, source, prefix)
    version = run("dpkg-parsechangelog", "--show-field", "Version", folder=source).strip()
    origin = f"This was built from Debian's source package, which `apt-get source {library.package}={version}` gets."
    (prefix / "notices" / f"{library.package}.txt").write_bytes(
        f"{origin}\n\n".encode() + (source / "debian/copyright").read_bytes())


def copy_headers(package: str, folder: Path, prefix: Path) -> None:
    run("apt-get", "download", package, folder=folder)
    run("dpkg-deb", "--extract", next(folder.glob("*.deb")), ".", folder=folder)
    for part in ("include", "share/cmake"):
        if (folder / "usr" / part).exists():
            shutil.copytree(folder / "usr" / part, prefix / part, dirs_exist_ok=True)
    shutil.copy(folder / "usr/share/doc" / package / "copyright", prefix / "notices" / f"{package}.txt")


def fingerprint(library: Library | Headers) -> str:
    files = [TOOLCHAIN, RECIPES / "PkgConfig.cmake", *sorted((RECIPES / library.package).glob("*"))]
    return hashlib.sha256((repr(library) + "".join(map(Path.read_text, files))).encode()).hexdigest()


def main() -> None:
    usual_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "floof-windows"
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cache", type=Path, default=usual_cache)
    cache = parser.parse_args().cache.resolve()
    prefix = cache / "libraries"
    os.environ["FLOOF_WINDOWS_LIBRARIES"] = str(prefix)
    for folder in (prefix / "include", prefix / "lib", prefix / "notices", cache / "built"):
        folder.mkdir(parents=True, exist_ok=True)

    for library in LIBRARIES:
        wanted = fingerprint(library)
        stamp = cache / "built" / library.package
        if not stamp.exists() or stamp.read_text() != wanted:
            print(f"Building {library.package} for Windows", file=sys.stderr, flush=True)
            stamp.unlink(missing_ok=True)
            with tempfile.TemporaryDirectory() as scratch:
                if isinstance(library, Headers):
                    copy_headers(library.package, Path(scratch), prefix)
                else:
                    build(library, unpack(library.package, source_lists(cache / "apt"), Path(scratch)), prefix)
            stamp.write_text(wanted)
    print(prefix)


if __name__ == "__main__":
    try:
        main()
    except RuntimeError as error:
        sys.exit(str(error))
