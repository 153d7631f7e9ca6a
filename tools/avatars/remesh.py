"""Turns a distance field into well-shaped triangles of a chosen size.

The method is that of Botsch and Kobbelt's isotropic remeshing: split long edges, collapse short ones, flip edges
toward six neighbours a vertex, and relax along the surface.
"""

import math

import numpy as np
from scipy import ndimage
from scipy.spatial import cKDTree
from skimage.measure import marching_cubes

from maths import Array, length, normalize, reject
from mesh import Mesh
from sdf import Field, Solid, normals_at, project

VOXEL = 0.006
SHORTEST_EDGE = 0.0085
# The angle in radians through which the surface may turn along one edge.
TURN_PER_EDGE = 0.55
# How fast edge lengths may grow with distance.
GRADING = 0.4


def polygonize(solid: Solid, left_half: bool) -> Mesh:
    """A dense, irregular mesh of the surface. A left half is open along x = 0."""
    stride = 3
    # An odd margin keeps the grid off the flat soles.
    low = solid.low - 0.0213
    if left_half:
        low[0] = 0.0
    coarse_shape = np.ceil((solid.high + 0.02 - low) / (VOXEL * stride)).astype(int) + 1
    coarse = solid.field(low + np.indices(coarse_shape).reshape(3, -1).T * VOXEL * stride).reshape(coarse_shape)
    volume = ndimage.zoom(coarse, ((coarse_shape - 1) * stride + 1) / coarse_shape, order=1, mode="nearest")
    near_surface = np.abs(volume) < VOXEL * stride
    volume[near_surface] = solid.field(low + np.argwhere(near_surface) * VOXEL)
    # A sample at zero would put several vertices in one place.
    volume[np.abs(volume) < 5e-5] = 5e-5
    positions, triangles, _, _ = marching_cubes(volume, 0.0)
    return Mesh(low + positions.astype(float) * VOXEL, triangles.astype(int)).largest_component()


def curvature_sizing(dense: Mesh, field: Field, longest_edge: Field) -> Field:
    """Edge lengths that follow the surface's curvature and change gradually."""
    starts, ends = dense.edges().T
    normals = normals_at(field, dense.positions)
    spans = length(dense.positions[starts] - dense.positions[ends])
    curvature = np.full(len(normals), 1e-3)
    np.maximum.at(curvature, starts, length(normals[starts] - normals[ends]) / np.maximum(spans, VOXEL / 2.0))
    sizes = np.maximum(TURN_PER_EDGE / dense.blur(curvature, 6), SHORTEST_EDGE)
    sizes = np.minimum(sizes, longest_edge(dense.positions))
    for _ in range(8):
        np.minimum.at(sizes, starts, sizes[ends] + GRADING * spans)
    tree = cKDTree(dense.positions)
    return lambda points: sizes[tree.query(points)[1]]


def remesh(mesh: Mesh, field: Field, sizing: Field, passes: int = 9) -> Mesh:
    """Borders on the midline slide along it; all other borders stay exactly as they are."""
    for _ in range(passes):
        editor = _Editor(mesh, sizing(mesh.positions))
        editor.split_long_edges()
        editor.collapse_short_edges()
        editor.flip_edges()
        mesh = _relax(editor.result(), field, sizing)
    return mesh


def _border_roles(mesh: Mesh) -> tuple[Array, Array]:
    """Which vertices are on the midline, and which are pinned."""
    on_midline, pinned = np.zeros((2, len(mesh.positions)), dtype=bool)
    border = mesh.border_edges()
    along_midline = (mesh.positions[border, 0] == 0.0).all(axis=1)
    on_midline[border[along_midline]] = True
    pinned[border[~along_midline]] = True
    return on_midline, pinned


def _relax(mesh: Mesh, field: Field, sizing: Field) -> Mesh:
    on_midline, pinned = _border_roles(mesh)
    density = sizing(mesh.positions)[mesh.triangles].mean(axis=1) ** -2.0
    positions = mesh.positions
    for _ in range(2):
        moved = Mesh(positions, mesh.triangles)
        weights = length(moved.area_vectors()) * density + 1e-9
        sums = mesh.sum_at_vertices(np.column_stack([positions[mesh.triangles].mean(axis=1) * weights[:, None],
                                                     weights]))
        normals = moved.normals()
        normals[on_midline, 0] = 0.0
        positions = positions + reject(sums[:, :3] / sums[:, 3:] - positions, normalize(normals)) * ~pinned[:, None]
        positions[on_midline, 0] = 0.0
    positions = project(field, positions, 2)
    positions[on_midline, 0] = 0.0
    positions[pinned] = mesh.positions[pinned]
    return Mesh(positions, mesh.triangles)


class _Editor:
    """One pass of local edits, on plain lists because each edit touches only a few elements."""

    def __init__(self, mesh: Mesh, sizes: Array) -> None:
        on_midline, pinned = _border_roles(mesh)
        self.on_midline: list[bool] = on_midline.tolist()
        self.pinned: list[bool] = pinned.tolist()
        self.points: list[list[float]] = mesh.positions.tolist()
        self.sizes: list[float] = sizes.tolist()
        # fans[a][b] == c for each anticlockwise triangle (a, b, c), from all three of its corners.
        self.fans: list[dict[int, int]] = [{} for _ in self.points]
        for triangle in mesh.triangles.tolist():
            self._add(*triangle)

    def result(self) -> Mesh:
        triangles = [(a, b, c) for a, fan in enumerate(self.fans) for b, c in fan.items() if a < b and a < c]
        return Mesh(np.array(self.points), np.array(triangles)).select(np.arange(len(triangles)))

    def split_long_edges(self) -> None:
        for a, b in self._edges():
            is_border = a not in self.fans[b]
            if is_border and not (self.on_midline[a] and self.on_midline[b]):
                continue
            # An inner edge along the midline would meet its own reflection.
            spans_midline = not is_border and self.on_midline[a] and self.on_midline[b]
            if self._stretch(a, b) > 1.4 or spans_midline:
                self._split(a, b, is_border)

    def collapse_short_edges(self) -> None:
        for stretch, a, b in sorted((self._stretch(a, b), a, b) for a, b in self._edges()):
            if stretch > 0.75:
                break
            if b in self.fans[a] and not self._collapse(a, b):
                self._collapse(b, a)

    def flip_edges(self) -> None:
        for a, b in self._edges():
            if b not in self.fans[a] or a not in self.fans[b]:
                continue
            c, d = self.fans[a][b], self.fans[b][a]
            gain = self._excess(a) + self._excess(b) - self._excess(c) - self._excess(d)
            if gain <= 2 or d in self.fans[c] or c in self.fans[d] or (self.on_midline[c] and self.on_midline[d]):
                continue
            if self._alignment((a, d, c), (b, c, d)) > min(0.7, max(self._alignment((a, b, c), (b, a, d)), 0.0)):
                self._remove(a, b, c)
                self._remove(b, a, d)
                self._add(a, d, c)
                self._add(b, c, d)

    def _split(self, a: int, b: int, is_border: bool) -> None:
        middle = len(self.points)
        self.points.append([(start + end) / 2.0 for start, end in zip(self.points[a], self.points[b])])
        self.sizes.append((self.sizes[a] + self.sizes[b]) / 2.0)
        self.on_midline.append(is_border)
        self.pinned.append(False)
        self.fans.append({})
        for start, end in [(a, b)] if is_border else [(a, b), (b, a)]:
            apex = self.fans[start][end]
            self._remove(start, end, apex)
            self._add(start, middle, apex)
            self._add(middle, end, apex)

    def _collapse(self, gone: int, kept: int) -> bool:
        apexes = {self.fans[a][b] for a, b in ((gone, kept), (kept, gone)) if b in self.fans[a]}
        if self.pinned[gone] or (self.on_midline[gone] and len(apexes) == 2):
            return False
        neighbours = self._neighbours(gone)
        if neighbours & self._neighbours(kept) != apexes or any(len(self.fans[apex]) < 2 for apex in apexes):
            return False
        if any(self._stretch(kept, other) > 1.4 for other in neighbours):
            return False
        survivors = [(b, c) for b, c in self.fans[gone].items() if kept not in (b, c)]
        if any(self._alignment((gone, b, c), (kept, b, c)) < 0.3 for b, c in survivors):
            return False
        for b, c in list(self.fans[gone].items()):
            self._remove(gone, b, c)
        for b, c in survivors:
            self._add(kept, b, c)
        return True

    def _edges(self) -> list[tuple[int, int]]:
        return [(a, b) for a, fan in enumerate(self.fans) for b in fan if a < b or a not in self.fans[b]]

    def _neighbours(self, vertex: int) -> set[int]:
        return {*self.fans[vertex], *self.fans[vertex].values()}

    def _excess(self, vertex: int) -> int:
        """How many more triangles meet at the vertex than would in a regular mesh."""
        return len(self.fans[vertex]) - (3 if self.on_midline[vertex] or self.pinned[vertex] else 6)

    def _stretch(self, a: int, b: int) -> float:
        return 2.0 * math.dist(self.points[a], self.points[b]) / (self.sizes[a] + self.sizes[b])

    def _normal(self, triangle: tuple[int, int, int]) -> tuple[float, float, float]:
        a, b, c = self.points[triangle[0]], self.points[triangle[1]], self.points[triangle[2]]
        ux, uy, uz, vx, vy, vz = b[0] - a[0], b[1] - a[1], b[2] - a[2], c[0] - a[0], c[1] - a[1], c[2] - a[2]
        return uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx

    def _alignment(self, first: tuple[int, int, int], second: tuple[int, int, int]) -> float:
        """The cosine of the angle between two triangles' normals."""
        u, v = self._normal(first), self._normal(second)
        return (u[0] * v[0] + u[1] * v[1] + u[2] * v[2]) / (math.hypot(*u) * math.hypot(*v) + 1e-30)

    def _add(self, a: int, b: int, c: int) -> None:
        self.fans[a][b], self.fans[b][c], self.fans[c][a] = c, a, b

    def _remove(self, a: int, b: int, c: int) -> None:
        del self.fans[a][b], self.fans[b][c], self.fans[c][a]
