"""Triangle meshes, and the operations that cut and join them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial import cKDTree

from maths import MIRROR, Array, length, mix, normalize


@dataclass(frozen=True)
class Mesh:
    positions: Array
    triangles: Array

    def edges(self) -> Array:
        """Directed edges; number 3 * t + c starts at corner c of triangle t."""
        return np.stack([self.triangles, np.roll(self.triangles, -1, axis=1)], axis=2).reshape(-1, 2)

    def twins(self) -> Array:
        """For each directed edge, the one that runs the other way, or -1 on a border."""
        edges = self.edges().astype(np.int64)
        keys, wanted = edges @ [len(self.positions), 1], edges @ [1, len(self.positions)]
        order = np.argsort(keys)
        found = order[np.minimum(np.searchsorted(keys[order], wanted), len(keys) - 1)]
        return np.where(keys[found] == wanted, found, -1)

    def border_edges(self) -> Array:
        return self.edges()[self.twins() < 0]

    def area_vectors(self) -> Array:
        first, second, third = self.positions[self.triangles.T]
        return np.cross(second - first, third - first) / 2.0

    def sum_at_vertices(self, triangle_values: Array) -> Array:
        return np.column_stack([np.bincount(self.triangles.ravel(), np.repeat(column, 3), len(self.positions))
                                for column in triangle_values.T])

    def normals(self) -> Array:
        areas = self.area_vectors()
        return normalize(self.sum_at_vertices(areas / np.sqrt(length(areas) + 1e-14)[:, None]))

    def neighbour_mean(self) -> sparse.csr_matrix:
        """The matrix that replaces each vertex's value with the mean of its neighbours'."""
        links = (graph(self.edges(), len(self.positions)) > 0).astype(float)
        return sparse.diags(1.0 / np.maximum(links.sum(axis=1).A1, 1.0)) @ links

    def blur(self, values: Array, passes: int) -> Array:
        mean = self.neighbour_mean()
        for _ in range(passes):
            values = (values + mean @ values) / 2.0
        return values

    def select(self, keep: Array) -> "Mesh":
        """The chosen triangles, without the vertices that they leave unused."""
        used, triangles = np.unique(self.triangles[keep], return_inverse=True)
        return Mesh(self.positions[used], triangles.reshape(-1, 3))

    def largest_component(self) -> "Mesh":
        labels = components(self.edges(), len(self.positions))
        return self.select(labels[self.triangles[:, 0]] == np.bincount(labels).argmax())

    def flipped(self) -> "Mesh":
        return Mesh(self.positions, self.triangles[:, ::-1])

    def mirrored(self) -> "Mesh":
        return Mesh(self.positions * MIRROR, self.triangles[:, ::-1])

    def welded(self) -> "Mesh":
        """Merges coincident vertices and drops the triangles that this collapses."""
        pairs = cKDTree(self.positions).query_pairs(1e-7, output_type="ndarray")
        labels = components(pairs, len(self.positions))
        merged = Mesh(self.positions[np.unique(labels, return_index=True)[1]], labels[self.triangles])
        return merged.select((merged.triangles != np.roll(merged.triangles, 1, axis=1)).all(axis=1))


def graph(pairs: Array, count: int) -> sparse.csr_matrix:
    links = sparse.csr_matrix((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), shape=(count, count))
    return links + links.T


def components(pairs: Array, count: int) -> Array:
    return connected_components(graph(pairs, count), directed=False)[1]


def join(*meshes: Mesh) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.positions) for mesh in meshes])
    return Mesh(np.concatenate([mesh.positions for mesh in meshes]),
                np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts)]))


def loft(rings: Array, closed: bool) -> Mesh:
    """Skins an array of (ring, column, xyz). Anticlockwise rings that grow outward face the viewer."""
    index = np.arange(rings.shape[0] * rings.shape[1]).reshape(rings.shape[:2])
    if closed:
        index = np.column_stack([index, index[:, 0]])
    inner, outer, outer_next, inner_next = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    triangles = np.stack([inner, outer, outer_next, inner, outer_next, inner_next], axis=-1)
    return Mesh(rings.reshape(-1, 3), triangles.reshape(-1, 3))


def clip(mesh: Mesh, values: Array) -> Mesh:
    """Keeps the part where the per-vertex values are positive, cutting triangles along the zero line."""
    kept_corners = (values[mesh.triangles] > 0.0).sum(axis=1)
    triangles = mesh.triangles[kept_corners == 3].tolist()
    positions = list(mesh.positions)
    crossings: dict[tuple[int, int], int] = {}
    for corners in mesh.triangles[(kept_corners == 1) | (kept_corners == 2)].tolist():
        polygon = []
        for start, end in zip(corners, corners[1:] + corners[:1]):
            if values[start] > 0.0:
                polygon.append(start)
            if (values[start] > 0.0) != (values[end] > 0.0):
                edge = (min(start, end), max(start, end))
                if edge not in crossings:
                    crossings[edge] = len(positions)
                    share = np.clip(values[start] / (values[start] - values[end]), 0.02, 0.98)
                    positions.append(mix(positions[start], positions[end], share))
                polygon.append(crossings[edge])
        triangles += [[polygon[0], *pair] for pair in zip(polygon[1:], polygon[2:])]
    return Mesh(np.array(positions), np.array(triangles)).select(np.arange(len(triangles)))


def chains(edges: Array) -> list[list[int]]:
    """Orders directed edges into runs of vertices. A closed run repeats its first vertex at the end."""
    following = dict(edges.tolist())
    open_starts = sorted(set(following) - set(following.values()))
    runs = []
    while following:
        run = [open_starts.pop() if open_starts else min(following)]
        while run[-1] in following:
            run.append(following.pop(run[-1]))
        runs.append(run)
    return runs


def bridge(border: Array, loop: Array) -> Mesh:
    """Fills the strip between a run of border points and a line that follows it in the same direction."""
    triangles = []
    on_border = on_loop = 0
    while on_border < len(border) - 1 or on_loop < len(loop) - 1:
        advance_border = on_loop == len(loop) - 1 or bool(
            on_border < len(border) - 1
            and length(border[on_border + 1] - loop[on_loop]) < length(border[on_border] - loop[on_loop + 1]))
        apex = on_border + 1 if advance_border else len(border) + on_loop + 1
        triangles.append([on_border, len(border) + on_loop, apex])
        on_border, on_loop = on_border + advance_border, on_loop + (not advance_border)
    return Mesh(np.concatenate([border, loop]), np.array(triangles))
