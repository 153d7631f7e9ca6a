"""How each fur parameter is shown: which values, and under what conditions it shows best."""
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from camera import Camera, side_by_side
from PIL import Image

SIZE = (260, 260)
CHEEK = ["--eye", "0.3,0.98,1.2", "--target", "0.13,0.92,0", "--fov", "13"]
HEAD = ["--eye", "0.45,1.1,1.5", "--target", "0,0.98,0", "--fov", "21"]
TAIL = ["--eye", "-0.9,0.7,1.2", "--target", "-0.36,0.62,-0.15", "--fov", "14"]
SETTLING_FRAMES = 30
TURN_FRAMES = 4


@dataclass
class Sweep:
    values: list[Any] = field(default_factory=list)  # Empty takes them from the parameter's range.
    view: list[str] = field(default_factory=lambda: CHEEK)
    also: dict[str, Any] = field(default_factory=dict)  # Other keys, set in each picture.
    frames_after_turn: int | None = None  # Shows the coat in motion, this long after a quick head turn ends.


GLOSSY = {"specular": 3, "bleach": 0.1, "tint": "#806060"}
SWEEPS = {
    "length": Sweep([0.015, 0.046, 0.1]),
    "direction_multiplier": Sweep([-2, 0, 2]),
    "gravity": Sweep([-2, 0, 3]),
    "gloss": Sweep([0.1, 0.5, 0.9], HEAD, GLOSSY),
    "layers": Sweep([2, 8, 32], also={"fins": False}),
    "density": Sweep([150, 400, 1200]),
    "thickness_base": Sweep([0.2, 0.7, 1.5], also={"density": 250}),
    "thickness_tip": Sweep([0, 0.6, 1.5], also={"density": 250}),
    "length_variation": Sweep(view=TAIL),
    "clumping": Sweep(view=TAIL),
    "clump_size": Sweep([4, 9, 18], TAIL, {"clumping": 0.8}),
    "tousle": Sweep(view=TAIL),
    "pattern": Sweep(view=TAIL),
    "seed": Sweep([1, 2, 3], TAIL, {"clumping": 0.8}),
    "specular": Sweep([0, 1.5, 4], HEAD),
    "secondary_highlight": Sweep(view=HEAD, also={"tint": "#a09090"}),
    "highlight_shift": Sweep(view=HEAD, also=GLOSSY | {"gloss": 0.8, "secondary_highlight": 4}),
    "backlight": Sweep(view=HEAD, also={"tint": "#a09090"}),
    "rim": Sweep(view=HEAD, also={"tint": "#a09090"}),
    "rim_color": Sweep(view=HEAD, also={"tint": "#a09090", "bleach": 0.4, "rim": 4}),
    "toon": Sweep(view=HEAD),
    "cast_shadows": Sweep(view=HEAD, also={"length": 0.1}),
    "receive_shadows": Sweep(view=HEAD),
    "spacing": Sweep([0.5, 1, 2], also={"layers": 5, "fins": False}),
    "inertia": Sweep([0, 1, 4], HEAD, {"length": 0.08}, 0),
    "stiffness": Sweep([1, 3, 10], HEAD, {"length": 0.08}, 0),
    "damping": Sweep([0.1, 0.4, 1], HEAD, {"length": 0.08, "inertia": 3}, 4),
    "wind": Sweep(view=[*TAIL, "--time", "1"]),
    "wind_direction": Sweep([-90, 0, 90], [*TAIL, "--time", "1"], {"wind": 3}),
    "mask": Sweep(["", "stripes.png", "grain.png"], also={"pattern": "none"}),
    "mip_bias": Sweep([-2, 0, 2], also={"pattern": "none", "mask": "grain.png"}),
    "mask_uv_set": Sweep([0, 1], also={"mask": "stripes.png"}),
    "vertex_color": Sweep(view=HEAD),
}


def values_of(row: dict[str, Any]) -> list[Any]:
    if row["kind"] in ("number", "whole"):
        return [row["min"], (row["min"] + row["max"]) / 2, row["max"]]
    return {"switch": [False, True], "colour": ["#ffffff", "#5080ff", "#60ff60"]}.get(row["kind"]) or row["choices"]


def write_inputs(folder: Path) -> None:
    """The masks and the performance that the sweeps name."""
    mask = np.full((1024, 1024, 4), 255, np.uint8)
    mask[..., 3] = np.random.default_rng(1).integers(0, 256, (1024, 1024))
    Image.fromarray(mask).save(folder / "grain.png")
    mask[..., 3] = np.clip(128 + 400 * np.cos(np.arange(1024) / 3.5), 0, 255)
    Image.fromarray(mask).save(folder / "stripes.png")
    yaws = np.interp(np.arange(60), [SETTLING_FRAMES, SETTLING_FRAMES + TURN_FRAMES], [-32, 0])
    lines = [{"frame": at, "time": at / 30, "found": True, "head": {"yaw": yaw}} for at, yaw in enumerate(yaws)]
    (folder / "turn.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))


def show(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value).removesuffix(".0")


def render_sweep(camera: Camera, row: dict[str, Any]) -> tuple[Image.Image, str]:
    """The pictures side by side, and a caption with their values."""
    key = row["key"].removeprefix("shell.")
    sweep = SWEEPS.get(key, Sweep())
    values = sweep.values or values_of(row)
    pictures = []
    for value in values:
        flags = list(sweep.view)
        for name, setting in (sweep.also | {key: value}).items():
            is_file = name == "mask" and setting
            flags += ["--set", f"shell.{name}={camera.scratch / setting if is_file else show(setting)}"]
        if sweep.frames_after_turn is None:
            pictures.append(camera.still("fox", SIZE, *flags))
        else:
            frames = SETTLING_FRAMES + TURN_FRAMES + sweep.frames_after_turn + 1
            pictures.append(camera.film("fox", SIZE, camera.scratch / "turn.jsonl", frames, *flags)[-1])

    caption = " · ".join(show(value) or "none" for value in values)
    if sweep.also:
        caption += ", with " + ", ".join(f"`{name}` {show(value)}" for name, value in sweep.also.items())
    if sweep.frames_after_turn is not None:
        caption += "; after a quick turn of the head"
    return side_by_side(pictures), caption
