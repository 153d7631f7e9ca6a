"""Packs charts into one square at a single density, and bakes per-texel values into padded images."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage, signal, sparse

from maths import Array
from unwrap import Charts

PACKING_GRID = 256
# Cells kept clear round each chart, so that mip levels do not mix neighbours.
MARGIN = 2


def pack(charts: Charts) -> Array:
    """Texture coordinates in glTF's convention, with v down."""
    corners = charts.flat[charts.mesh.triangles]
    area = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]).sum() / 2.0
    cells_per_metre = PACKING_GRID * np.sqrt(0.64 / area)
    while (placed := _try_packing(charts, cells_per_metre)) is None:
        cells_per_metre *= 0.97
    return placed / PACKING_GRID


def _try_packing(charts: Charts, cells_per_metre: float) -> Array | None:
    occupied = np.zeros((PACKING_GRID, PACKING_GRID))
    placed = np.zeros_like(charts.flat)
    indices = range(charts.chart.max() + 1)
    for index in sorted(indices, key=lambda index: -np.linalg.det(np.cov(charts.flat[charts.chart == index].T))):
        members = charts.chart == index
        triangles = charts.mesh.select(members[charts.mesh.triangles[:, 0]]).triangles
        options = []
        for points in _orientations(charts.flat[members] * [cells_per_metre, -cells_per_metre]):
            width, height = np.ceil(points.max(axis=0)).astype(int) + MARGIN
            if max(width, height) > PACKING_GRID:
                continue
            stamp = ndimage.binary_dilation(_rasterize(points, triangles, width, height) >= 0, iterations=MARGIN)
            free = np.argwhere(signal.fftconvolve(occupied, stamp[::-1, ::-1], mode="valid") < 0.5)
            if len(free):
                options.append((free[0, 0] + height, free[0], stamp, points))
        if not options:
            return None
        _, (row, column), stamp, points = min(options, key=lambda option: option[0])
        occupied[row:row + stamp.shape[0], column:column + stamp.shape[1]] += stamp
        placed[members] = points + [column, row]
    return placed


def _orientations(points: Array) -> list[Array]:
    """The chart in four quarter turns from its principal axis, moved to the origin."""
    axis = np.linalg.eigh(np.cov(points.T))[1][:, 1]
    turns = [(points @ [1.0, 1.0j]) / complex(*axis) * 1.0j ** quarter for quarter in range(4)]
    return [np.column_stack([turned.real - turned.real.min(), turned.imag - turned.imag.min()]) + MARGIN
            for turned in turns]


def _rasterize(points: Array, triangles: Array, width: int, height: int) -> Array:
    """The triangle that covers each pixel, or -1."""
    image = Image.new("I", (width, height), -1)
    canvas = ImageDraw.Draw(image)
    for index, corners in enumerate(points[triangles].reshape(-1, 6).tolist()):
        canvas.polygon(corners, fill=index)
    return np.array(image)


class Baker:
    """Carries vertex values to the covered texels of an atlas, and texel values to an image."""

    def __init__(self, uvs: Array, triangles: Array, size: int) -> None:
        owners = _rasterize(uvs * size, triangles, size, size)
        covered = owners >= 0
        texels = np.argwhere(covered)[:, ::-1] + 0.5
        corners = triangles[owners[covered]]
        offsets = uvs[corners] * size - texels[:, None]
        weights = np.cross(np.roll(offsets, -1, axis=1), np.roll(offsets, -2, axis=1))
        weights = np.clip(weights / weights.sum(axis=1, keepdims=True), -0.5, 1.5)
        weights /= weights.sum(axis=1, keepdims=True)
        self._interpolation = sparse.csr_matrix((weights.ravel(), corners.ravel(), np.arange(len(texels) + 1) * 3),
                                                shape=(len(texels), len(uvs)))
        rows, columns = ndimage.distance_transform_edt(~covered, return_distances=False, return_indices=True)
        self._nearest_texel = (np.cumsum(covered).reshape(size, size) - 1)[rows, columns]

    def interpolate(self, vertex_values: Array) -> Array:
        return self._interpolation @ vertex_values

    def image(self, texel_values: Array) -> Image.Image:
        """Values are 0..1. Every gap takes the value of the nearest chart."""
        return Image.fromarray(np.round(np.clip(texel_values, 0.0, 1.0) * 255.0).astype(np.uint8)[self._nearest_texel])
