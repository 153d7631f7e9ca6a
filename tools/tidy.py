#!/usr/bin/python3
"""Runs clang-tidy over a build's C++. Its time goes into the libraries' headers, so a unity build is quickest."""
import argparse
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass
class Unit:
    file: Path
    sources: list[Path]
    flags: list[str]


def sources_of(file: Path) -> list[Path]:
    """The file itself, or those that one of CMake's unity files joins."""
    if file.parent.name == "Unity":
        return [Path(name) for name in re.findall(r'#include "(.+)"', file.read_text())]
    return [file]


def preprocessor_flags(words: list[str]) -> list[str]:
    single = [word for word in words if word.startswith(("-D", "-I", "-std=", "-m"))]
    return single + [word for pair in zip(words, words[1:]) if pair[0] == "-isystem" for word in pair]


def read_units(build: Path, folders: list[Path]) -> list[Unit]:
    """The largest first, so that the jobs end together."""
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        sources = sources_of(file)
        if any(source.is_relative_to(folder) for source in sources for folder in folders):
            units.append(Unit(file, sources, preprocessor_flags(shlex.split(entry["command"]))))
    return sorted(units, key=lambda unit: -sum(source.stat().st_size for source in unit.sources))


def tidy(unit: Unit) -> bool:
    command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit.file), "--", *unit.flags]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("folders", type=Path, nargs="*", default=[ROOT / "app", ROOT / "tests"])
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    units = read_units(arguments.build, [folder.resolve() for folder in arguments.folders])
    if not units:
        sys.exit("The build has no C++ in those folders.")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(tidy, units))
    print(f"clang-tidy: {sum(len(unit.sources) for unit in units)} files; {results.count(False)} units failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
