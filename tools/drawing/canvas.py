"""A small vector painter: smooth shapes become masks, and masks are filled with colour."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter

SIDE = 1024
OVERSAMPLE = 3

Point = tuple[float, float]
Mask = NDArray[np.float32]


def spline(points: Sequence[Point], closed: bool) -> NDArray[np.float64]:
    """A Catmull-Rom curve through the points. A point given twice makes a corner."""
    knots = np.array([points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]], float)
    t = np.linspace(0, 1, 32, endpoint=False)[:, None]
    pieces = [
        b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
        for a, b, c, d in zip(knots, knots[1:], knots[2:], knots[3:])
    ]
    return np.concatenate(pieces)


def _polygon(corners: NDArray[np.float64]) -> Mask:
    image = Image.new("L", (SIDE * OVERSAMPLE, SIDE * OVERSAMPLE))
    ImageDraw.Draw(image).polygon([(x, y) for x, y in corners * OVERSAMPLE], fill=255)
    return np.asarray(image.reduce(OVERSAMPLE), np.float32) / np.float32(255)


def shape(*points: Point) -> Mask:
    return _polygon(spline(points, closed=True))


def symmetric(*right: Point) -> Mask:
    """The shape whose right half runs through these points, from the middle line and back to it."""
    return shape(*right, *[(SIDE - x, y) for x, y in reversed(right[1:-1])])


def oval(x: float, y: float, width: float, height: float) -> Mask:
    angles = np.linspace(0, 2 * np.pi, 128)
    return _polygon(np.stack([x + width / 2 * np.cos(angles), y + height / 2 * np.sin(angles)], 1))


def stroke(width: float, *points: Point) -> Mask:
    """A brush line, which tapers to both ends."""
    path = spline(points, closed=False)
    along = np.gradient(path, axis=0)
    across = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    half = width / 2 * np.sin(np.linspace(0.08, np.pi - 0.08, len(path)))[:, None] ** 0.5
    return _polygon(np.concatenate([path + across * half, (path - across * half)[::-1]]))


def both(mask: Mask) -> Mask:
    """With its mirror image."""
    return np.maximum(mask, mask[:, ::-1])


def soft(mask: Mask, radius: float) -> Mask:
    image = Image.fromarray(np.round(mask * 255).astype(np.uint8)).filter(ImageFilter.GaussianBlur(radius))
    return np.asarray(image, np.float32) / np.float32(255)


def grown(mask: Mask, pixels: float) -> Mask:
    return np.clip((soft(mask, pixels / 1.3) - 0.05) * 11, 0, 1).astype(np.float32)


class Canvas:
    def __init__(self) -> None:
        self.premultiplied = np.zeros((SIDE, SIDE, 4), np.float32)

    def copy(self) -> "Canvas":
        other = Canvas()
        other.premultiplied[:] = self.premultiplied
        return other

    def fill(self, mask: Mask, colour: str, opacity: float = 1) -> None:
        paint = np.array([*ImageColor.getrgb(colour), 255], np.float32)
        self.premultiplied += (paint - self.premultiplied) * (mask * opacity)[..., None]

    def image(self) -> Image.Image:
        alpha = self.premultiplied[..., 3:]
        colour = self.premultiplied[..., :3] * 255 / np.maximum(alpha, 1e-3)
        return Image.fromarray(np.round(np.concatenate([colour, alpha], 2)).clip(0, 255).astype(np.uint8))
