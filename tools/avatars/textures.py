"""The small images of the bare surfaces: eyes, nose, mouth and tongue."""

import numpy as np
from PIL import Image

import eyes
from maths import Array, length, noise, smoothstep, vector
from paint import Canvas, edge, oval, stroke


def _grid(size: int) -> Array:
    """Each pixel's (u, v)."""
    return (np.indices((size, size)).reshape(2, -1).T[:, ::-1] + 0.5) / size


def _image(canvas: Canvas) -> Image.Image:
    size = round(len(canvas.colours) ** 0.5)
    return Image.fromarray(np.round(canvas.colours * 255.0).astype(np.uint8).reshape(size, size, 3))


def eye(iris: tuple[str, str, str]) -> Image.Image:
    shaded, middle, lit = iris
    planar = (_grid(512) - 0.5) * vector(2.0, -2.0) * eyes.TEXTURE_REACH
    points = planar / eyes.IRIS_RADII
    radius, y = length(points), points[:, 1]
    in_iris = edge(radius - 1.0, 0.014)
    spokes = noise(np.column_stack([points / (radius[:, None] + 1e-6), radius]), (0.07, 0.07, 0.6), 12)

    canvas = Canvas(len(points), "fffdfa")
    # The upper lid's shadow.
    canvas.paint("b9b4cc", smoothstep(0.1, 1.35, y + 0.16 * points[:, 0] ** 2) * 0.8)
    canvas.paint(middle, in_iris)
    canvas.paint(lit, in_iris * smoothstep(0.05, -0.8, y) * smoothstep(0.98, 0.72, radius) * (0.85 + 0.25 * spokes))
    canvas.paint(shaded, in_iris * (smoothstep(-0.25, 0.75, y) * 0.92 + 0.16 * smoothstep(0.0, 1.0, spokes)))
    canvas.paint(shaded, in_iris * smoothstep(0.78, 0.96, radius))
    canvas.paint("0c1214", in_iris * smoothstep(0.92, 1.0, radius) * 0.8)
    canvas.paint(shaded, oval(points, (0.0, 0.02), (0.63, 0.66), 0.08) * 0.6)
    canvas.paint("07080c", oval(points, (0.0, 0.02), (0.55, 0.6), 0.014))
    # The renderer mirrors the lights. This glint only keeps the eye alive where none of them reflects in it.
    canvas.paint("ffffff", oval(points, (0.36, -0.4), (0.075, 0.068), 0.016) * 0.85)
    return _image(canvas)


def nose(hex_code: str) -> Image.Image:
    points = np.abs(_grid(128) - vector(0.5, 0.0))
    canvas = Canvas(len(points), hex_code)
    canvas.paint("ffe4e0", oval(points, (0.0, 0.26), (0.22, 0.09), 0.08) * 0.16)
    canvas.paint("140a0c", stroke(points, [(0.1, 0.66), (0.14, 0.54), (0.3, 0.52)], [0.0, 0.04, 0.03], 0.03) * 0.5)
    return _image(canvas)


def mouth() -> Image.Image:
    depth = _grid(64)[:, 1]
    canvas = Canvas(len(depth), "2e1614")
    canvas.paint("96343e", smoothstep(0.1, 0.24, depth))
    canvas.paint("3a0e18", smoothstep(0.25, 0.85, depth))
    return _image(canvas)


def tongue() -> Image.Image:
    u, v = _grid(64).T
    canvas = Canvas(len(u), "f2808c")
    canvas.paint("d05468", smoothstep(0.06, 0.0, np.abs(u - 0.5)) * smoothstep(0.97, 0.8, v) * 0.8)
    canvas.paint("6e2030", smoothstep(0.6, 0.0, v))
    return _image(canvas)
