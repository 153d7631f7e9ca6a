#!/usr/bin/python3
"""Prints the table of docs/internals/performance.md that compares the cost of a frame in two builds."""
import argparse
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

SHORT_RUN = 2
PICTURE = ["--size", "1280x720", "--frame", "head"]
FUR = ["--set", "shell.layers=32"]
MODES = ([*FUR, "--renderer", "reference"], [*FUR, "--renderer", "fast"], ["--no-fur"])


def processor_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def frame_seconds(stream: list[str], frames: int, runs: int) -> float:
    """The difference between a long and a short stream leaves the start out."""
    def cost(count: int) -> float:
        return processor_seconds([*stream, "--frames", str(count)])

    cost(SHORT_RUN)  # Fills the driver's shader cache.
    return statistics.median(cost(SHORT_RUN + frames) - cost(SHORT_RUN) for _ in range(runs)) / frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", help="the other build's floof, which also grooms the models, so both can open them")
    parser.add_argument("floof")
    parser.add_argument("avatars", nargs="+", help="a model file is furified first; a folder or a name is not")
    parser.add_argument("--frames", type=int, default=20, help="how many more frames the long stream has")
    parser.add_argument("--runs", type=int, default=3, help="how many pairs of streams each time is the median of")
    parser.add_argument("--size", default="1280x720")
    options = parser.parse_args()
    print("| Earlier / now | `reference` | `fast` | No fur | Earlier `reference` / `fast` now |\n|---|---|---|---|---|")
    for avatar in options.avatars:
        with tempfile.TemporaryDirectory() as scratch:
            groomed = avatar
            if Path(avatar).is_file():
                groomed = str(Path(scratch) / "groomed")
                processor_seconds([options.earlier, "furify", avatar, "--out", groomed])
            stream = ["stream", groomed, "--input", "demo", "--output", "null", *PICTURE, "--size", options.size]
            times = [[frame_seconds([build, *stream, *mode], options.frames, options.runs)
                      for build in (options.earlier, options.floof)] for mode in MODES]
        ratios = [earlier / now for earlier, now in times] + [times[0][0] / times[1][1]]
        print(f"| {Path(avatar).name} | " + " | ".join(f"{ratio:.1f}x" for ratio in ratios) + " |", flush=True)


if __name__ == "__main__":
    main()
