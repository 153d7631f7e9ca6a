#!/usr/bin/python3
"""Generates the bundled avatars: model.glb, mask.png and the strand maps in avatars/<species>/."""

import argparse
from pathlib import Path

import glb
from assemble import assemble
from species import SPECIES

AVATARS = Path(__file__).resolve().parents[2] / "avatars"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("species", nargs="*", help=f"any of {', '.join(SPECIES)} (default: all)")
    parser.add_argument("--out", type=Path, default=AVATARS, help="the folder that holds the avatar folders")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.species if name not in SPECIES]:
        parser.error(f"unknown species {', '.join(unknown)}; choose from {', '.join(SPECIES)}")

    for name in arguments.species or SPECIES:
        avatar = assemble(SPECIES[name])
        folder = arguments.out / name
        folder.mkdir(parents=True, exist_ok=True)
        model = glb.encode(name, avatar.primitives, avatar.bones)
        (folder / "model.glb").write_bytes(model)
        for file, image in avatar.maps.items():
            image.save(folder / file)
        triangles = sum(len(primitive.triangles) for primitive in avatar.primitives)
        print(f"{folder / 'model.glb'}: {triangles} triangles, {len(model) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
