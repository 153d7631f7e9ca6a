#!/usr/bin/python3
"""Prints what touch and props add to the processor time of the fox's frame, for docs/internals/performance.md."""
import argparse
import json
import statistics
import tempfile
from pathlib import Path

from compare_builds import PICTURE, frame_seconds

FRAMES = 20


def write_take(path: Path, events: list[str]) -> Path:
    """A face that rests, at ten frames a second. The events come at every frame, so a pet never ends."""
    lines = (json.dumps({"time": frame / 10, "found": True, "events": events}) for frame in range(2 * FRAMES))
    path.write_text("\n".join(lines) + "\n")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("floof")
    parser.add_argument("--runs", type=int, default=3, help="how many turns each ratio is the median of")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        still = ["--input", str(write_take(Path(scratch) / "still.jsonl", []))]
        cases = {"A ball on the forehead": [*still, "--touch", "0,1.25,0.12,0.07"],
                 "A headpat": ["--input", str(write_take(Path(scratch) / "petted.jsonl", ["pet"]))],
                 "Headphones and a collar": [*still, "--prop", "headphones", "--prop", "collar"]}
        stream = [options.floof, "stream", "fox", "--output", "null", *PICTURE]
        ratios: dict[str, list[float]] = {name: [] for name in cases}
        for _ in range(options.runs):
            plain = frame_seconds(stream + still, FRAMES, 1)
            for name, flags in cases.items():
                ratios[name].append(frame_seconds(stream + flags, FRAMES, 1) / plain)
    for name, values in ratios.items():
        print(f"| {name} | {statistics.median(values):.2f}x | {min(values):.2f}x to {max(values):.2f}x |")


if __name__ == "__main__":
    main()
