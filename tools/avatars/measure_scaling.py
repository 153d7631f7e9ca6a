#!/usr/bin/python3
"""Prints what ten times the triangles, materials, morphs or textures cost, for docs/internals/performance.md."""
import argparse
import os
import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image

import glb
from rig import Bone

FRAMES = 6


@dataclass(frozen=True)
class Ball:
    triangles: int = 20_000
    materials: int = 20
    morphs: int = 40
    textures: int = 2

    def band(self, index: int, material: glb.Material) -> glb.Primitive:
        """Each material has a band of rings. Each morph swells about a tenth of the bands."""
        columns = round(self.triangles ** 0.5 / 2)
        rings = max(round(self.triangles / (2 * columns * self.materials)), 1)
        u, v = (grid.ravel() for grid in np.meshgrid(np.linspace(0, 1, columns + 1),
                                                     np.linspace(index, index + 1, rings + 1) / self.materials))
        radius = np.sin(np.pi * v)
        points = np.stack([radius * np.sin(2 * np.pi * u), np.cos(np.pi * v), radius * np.cos(2 * np.pi * u)], axis=1)
        corners = (np.arange(rings)[:, None] * (columns + 1) + np.arange(columns)).reshape(-1, 1)
        triangles = corners + np.array([0, columns + 1, 1, 1, columns + 1, columns + 2])
        attributes = {"POSITION": points, "NORMAL": points, "TEXCOORD_0": np.stack([u, v], axis=1),
                      "JOINTS_0": np.zeros((len(u), 4), np.uint8), "WEIGHTS_0": np.tile([1.0, 0, 0, 0], (len(u), 1))}
        targets = {f"shape {morph}": {"POSITION": points * (0.01 if morph % 10 == index % 10 else 0)}
                   for morph in range(self.morphs)}
        return glb.Primitive(material, triangles.reshape(-1, 3), attributes, targets)

    def encode(self) -> bytes:
        random = np.random.default_rng(1)
        materials = [glb.Material(f"part {index}", 0.8, (0.5, 0.3, 0.2)) for index in range(self.materials)]
        for index in range(self.textures):
            cells = Image.fromarray(random.integers(0, 256, (32, 32, 3), np.uint8))
            materials[index] = replace(materials[index], colour=cells.resize((2048, 2048), Image.NEAREST))
        bands = [self.band(index, material) for index, material in enumerate(materials)]
        return glb.encode("ball", bands, [Bone("root", None, np.zeros(3))])


def cost(command: list[str]) -> tuple[float, float]:
    """The processor's seconds and the peak megabytes of one run."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("floof")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch) / "ball.glb"
        stream = [options.floof, "stream", str(model), "--input", "demo", "--output", "null", "--groom", "none",
                  "--material", "default", "--frames", str(FRAMES)]

        def cost_of(ball: Ball) -> tuple[float, float]:
            model.write_bytes(ball.encode())
            cost(stream)  # Fills the driver's shader cache.
            return cost(stream)

        usual = Ball()
        seconds, megabytes = cost_of(usual)
        print(f"The first ball takes {seconds:.1f} s and {megabytes:.0f} MB.\n")
        print("| Ten times the | Time | Memory |\n|---|---|---|")
        for name, count in vars(usual).items():
            more_seconds, more_megabytes = cost_of(replace(usual, **{name: 10 * count}))
            print(f"| {name}, from {count:,} | {more_seconds / seconds:.1f}x | {more_megabytes / megabytes:.1f}x |")


if __name__ == "__main__":
    main()
