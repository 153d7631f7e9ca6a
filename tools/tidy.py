#!/usr/bin/python3
"""Runs clang-tidy over a build's C++, a whole target at a time.

Nearly all of its time goes into the libraries' headers, so the files of a target are joined into one unit. Files whose
private names clash with another's are left for a further unit.
"""
import argparse
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass
class Target:
    name: str
    files: list[Path] = field(default_factory=list)
    flags: dict[tuple[str, ...], None] = field(default_factory=dict)  # An ordered set.

    def command_flags(self) -> list[str]:
        return [word for flag in self.flags for word in flag]


def sources_of(file: Path) -> list[Path]:
    """The file itself, or those that one of CMake's unity files joins."""
    if file.parent.name == "Unity":
        return [Path(name) for name in re.findall(r'#include "(.+)"', file.read_text())]
    return [file]


def preprocessor_flags(words: list[str]) -> list[tuple[str, ...]]:
    single = [(word,) for word in words if word.startswith(("-D", "-I", "-std=", "-m"))]
    return [*single, *(pair for pair in zip(words, words[1:]) if pair[0] == "-isystem")]


def read_targets(build: Path, folders: list[Path]) -> list[Target]:
    targets: dict[str, Target] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        files = [file for file in sources_of(Path(entry["file"])) if any(map(file.is_relative_to, folders))]
        if files:
            words = shlex.split(entry["command"])
            name = re.findall(r"CMakeFiles/(.+?)\.dir/", words[words.index("-o") + 1])[0]
            target = targets.setdefault(name, Target(name))
            target.files += files
            target.flags.update(dict.fromkeys(preprocessor_flags(words)))
    return sorted(targets.values(), key=lambda target: -sum(file.stat().st_size for file in target.files))


def run(*command: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True)


def join_files(unit: Path, files: list[Path], flags: list[str]) -> list[Path]:
    """Writes a unit that joins as many of the files as compile together, and returns those."""
    while True:
        unit.write_text("".join(f'#include "{file}"  // NOLINT(bugprone-suspicious-include)\n' for file in files))
        if len(files) == 1:
            return files
        probe = run("clang++-19", "-fsyntax-only", "-w", "-ferror-limit=0", *flags, unit)
        if probe.returncode == 0:
            return files
        faulty = set(map(Path, re.findall(r"^(.+?):\d+:\d+: error:", probe.stderr, re.MULTILINE)))
        sound = [file for file in files if file not in faulty]
        files = sound if 0 < len(sound) < len(files) else files[:len(files) // 2]


def tidy(target: Target, scratch: Path) -> bool:
    unit, flags = scratch / f"{target.name}.cpp", target.command_flags()
    waiting, passed = target.files, True
    while waiting:
        joined = join_files(unit, waiting, flags)
        result = run("clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", unit, "--", *flags)
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
            passed = False
        waiting = [file for file in waiting if file not in joined]
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("folders", type=Path, nargs="*", default=[ROOT / "app", ROOT / "tests"])
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    targets = read_targets(arguments.build, [folder.resolve() for folder in arguments.folders])
    if not targets:
        sys.exit("The build has no C++ in those folders.")
    scratch = arguments.build / "tidy"
    scratch.mkdir(exist_ok=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(lambda target: tidy(target, scratch), targets))
    print(f"clang-tidy: {sum(len(target.files) for target in targets)} files; {results.count(False)} targets failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
