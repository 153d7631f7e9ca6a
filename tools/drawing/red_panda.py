#!/usr/bin/env python3
"""Draws the pictures of the bundled 2D avatar, a red panda."""

import argparse
from pathlib import Path

import numpy as np
from canvas import Canvas, Mask, both, grown, oval, shape, soft, stroke, symmetric
from PIL import Image

RUST = "#dc6a2c"
AMBER = "#f29647"
DEEP_RUST = "#a8421f"
CREAM = "#fdf1de"
COCOA = "#5c3028"
INK = "#2b1518"
TEAL = "#2aa5a0"


def paint_body(canvas: Canvas) -> None:
    tail = shape((700, 1060), (770, 900), (790, 770), (850, 680), (925, 668), (975, 760), (975, 920), (900, 1070))
    canvas.fill(tail, AMBER)
    for y in (690, 835, 975):
        ring = shape((740, y - 50), (880, y - 45), (1010, y), (1010, y + 70), (880, y + 28), (740, y + 15))
        canvas.fill(tail * ring, DEEP_RUST)
    body = symmetric((512, 640), (660, 680), (735, 790), (775, 930), (790, 1080), (512, 1100))
    canvas.fill(tail * soft(body, 30), COCOA, 0.9)
    canvas.fill(body, RUST)
    canvas.fill(body * soft(symmetric((512, 700), (640, 760), (690, 900), (690, 1090), (512, 1100)), 14), COCOA)


def paint_scarf(canvas: Canvas) -> Mask:
    scarf = symmetric((512, 660), (690, 670), (716, 728), (640, 820), (512, 905), (512, 905))
    canvas.fill(grown(scarf, 5), "#14504f")
    canvas.fill(scarf, TEAL)
    for x, y in ((512, 858), (572, 812), (512, 782), (634, 770)):
        canvas.fill(both(oval(x, y, 19, 19)), "#d9f6ee")
    canvas.fill(scarf * soft(oval(512, 640, 520, 240), 12), "#14504f", 0.55)
    return grown(scarf, 5)


def paint_head(canvas: Canvas) -> Mask:
    ear = shape((610, 262), (668, 150), (770, 82), (832, 92), (856, 200), (822, 330), (740, 370))
    canvas.fill(both(ear), CREAM)
    canvas.fill(both(soft(shape((660, 290), (705, 195), (782, 140), (808, 215), (780, 320), (730, 350)), 4)), COCOA)
    head = symmetric(
        (512, 208), (640, 226), (742, 292), (796, 390), (836, 490), (846, 560), (776, 650), (650, 708), (512, 726)
    )
    canvas.fill(head, RUST)
    canvas.fill(head * soft(oval(512, 330, 300, 260), 50), AMBER)
    canvas.fill(head * both(soft(oval(650, 560, 130, 300), 22)), DEEP_RUST, 0.85)
    cheek = shape((742, 450), (800, 440), (870, 520), (830, 640), (716, 690), (700, 620), (728, 540))
    canvas.fill(head * both(cheek), CREAM)
    canvas.fill(both(soft(shape((590, 352), (622, 322), (672, 328), (686, 358), (636, 368)), 6)), CREAM)
    canvas.fill(head * symmetric((512, 492), (560, 510), (612, 566), (632, 630), (596, 706), (512, 740)), CREAM)
    canvas.fill(both(soft(oval(756, 572, 70, 44), 14)), "#ff9f94", 0.55)
    canvas.fill(symmetric((512, 540), (543, 544), (551, 560), (530, 582), (512, 591)), INK)
    canvas.fill(soft(oval(504, 552, 30, 10), 2), "#a08a8c")
    return head


def paint_eyes(canvas: Canvas, look: str) -> None:
    if look == "shut":
        canvas.fill(both(stroke(17, (588, 474), (618, 496), (662, 497), (704, 466))), INK)
        return
    if look == "smiling":
        canvas.fill(both(stroke(19, (590, 490), (616, 452), (668, 449), (700, 486))), INK)
        return
    canvas.fill(both(oval(644, 460, 112, 128)), INK)
    canvas.fill(both(stroke(20, (592, 436), (630, 400), (680, 408), (718, 446))), INK)
    iris = both(oval(641, 464, 92, 108))
    canvas.fill(iris, "#5a2c1c")
    canvas.fill(iris * both(soft(oval(641, 512, 96, 70), 10)), "#f5ab3c")
    canvas.fill(both(oval(639, 456, 58, 70)), INK)
    for x in (383, 641):
        canvas.fill(oval(x - 17, 434, 36, 38), "#ffffff")
        canvas.fill(oval(x + 20, 486, 15, 15), "#ffffff", 0.9)


def paint_mouth(canvas: Canvas, is_open: bool) -> None:
    if is_open:
        mouth = symmetric((512, 612), (512, 612), (538, 626), (566, 620), (566, 620), (552, 668), (512, 692))
        canvas.fill(grown(mouth, 6), INK)
        canvas.fill(mouth, "#7a2434")
        canvas.fill(mouth * oval(512, 690, 84, 70), "#f4808a")
    canvas.fill(stroke(9, (512, 575), (512, 595), (512, 616)), INK)
    canvas.fill(both(stroke(10, (510, 606), (532, 624), (560, 622), (580, 602))), INK)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2] / "avatars" / "red_panda")
    folder = parser.parse_args().out
    folder.mkdir(parents=True, exist_ok=True)

    figure = Canvas()
    paint_body(figure)
    scarf = paint_scarf(figure)
    head = paint_head(figure)
    furred = 1 - scarf * (1 - head)
    Image.fromarray(np.round(255 * furred).astype(np.uint8)).save(folder / "region.png", optimize=True)
    faces = {
        "idle": ("open", False),
        "talk": ("open", True),
        "blink": ("shut", False),
        "happy": ("smiling", False),
        "happy_talk": ("smiling", True),
    }
    for name, (eyes, talking) in faces.items():
        canvas = figure.copy()
        paint_eyes(canvas, eyes)
        paint_mouth(canvas, talking)
        canvas.image().save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
