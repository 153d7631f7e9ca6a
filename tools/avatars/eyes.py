"""The left eye: its socket, the edge loops of its lids, the lash line and the eyeball.

The eyeball is a shallow cap of a sphere much larger than the opening. Morphs move in straight lines, and on so flat
an eye a lid can travel from open to shut without cutting through it. Outlines are drawn on the plane that faces along
the eye's axis, with x toward the outer corner and y up.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial import cKDTree

from maths import (FORWARD, Array, bezier, length, mix, nearest_on_polyline, normalize, rotation, smoothstep, vector)
from mesh import Mesh, join, loft
from piece import Piece
from sdf import Field, project

RADIUS = 0.11
AXES = rotation(yaw=23.0, pitch=-3.0)
APEX = vector(0.086, 1.008, 0.131)
CENTRE = APEX - AXES[:, 2] * RADIUS
# Nearer the nose than the opening's middle, so that the two eyes look at the viewer.
IRIS_AXES = AXES @ rotation(yaw=-2.6, pitch=-1.4)
IRIS_RADII = vector(0.0405, 0.044)
# Half the width of the eyeball's texture, on the plane that faces along the iris's axis.
TEXTURE_REACH = 0.06

INNER_CORNER, OUTER_CORNER = (-0.048, -0.019), (0.054, -0.004)
SEGMENTS = 22
_STEPS = np.linspace(0.0, 1.0, SEGMENTS + 1)
UPPER_LID = bezier([INNER_CORNER, (-0.050, 0.052), (0.038, 0.067), OUTER_CORNER], _STEPS)
LOWER_LID = bezier([INNER_CORNER, (-0.044, -0.046), (0.049, -0.054), OUTER_CORNER], _STEPS)
SHUT_LID = bezier([INNER_CORNER, (-0.028, -0.031), (0.030, -0.036), OUTER_CORNER], _STEPS)

LASH_RINGS = 4
# Where each loop of skin lies between the lash line and the face.
SKIN_LOOPS = np.array([0.0, 0.16, 0.34, 0.54, 0.76, 1.0])


def _around(upper: Array, lower: Array) -> Array:
    """Joins per-lid values, given from the inner corner outward, into one anticlockwise loop."""
    return np.concatenate([lower[:-1], upper[:0:-1]])


def _along_lids(upper: list[float], lower: list[float]) -> Array:
    return _around(*(np.interp(_STEPS, np.linspace(0.0, 1.0, len(knots)), knots) for knots in (upper, lower)))


OUTLINE = _around(UPPER_LID, LOWER_LID)
_LASH_WIDTH = _along_lids([0.0012, 0.0035, 0.006, 0.008, 0.0098, 0.0098, 0.004],
                          [0.0012, 0.0008, 0.0008, 0.0009, 0.0012, 0.002, 0.004])
_LID_WIDTH = _along_lids([0.010, 0.016, 0.022, 0.024, 0.024, 0.022, 0.018], [0.010, 0.011, 0.013, 0.015, 0.018])


def on_sphere(planar: Array, height: Array | float = 0.0, axes: Array = AXES) -> Array:
    """The point above a place on the eye's plane, at a height over the eyeball."""
    across = planar / RADIUS
    depth = np.sqrt(np.maximum(1.0 - (across ** 2).sum(axis=-1, keepdims=True), 0.0))
    return CENTRE + np.concatenate([across, depth], axis=-1) @ axes.T * (RADIUS + np.asarray(height)[..., None])


def height_over_eyeball(points: Array) -> Array:
    return length(points - CENTRE) - RADIUS


def _lid_thickness(planar_y: Array) -> Array:
    return mix(0.003, 0.006, smoothstep(-0.035, 0.02, planar_y))


_OPENING = cKDTree(on_sphere(np.concatenate([OUTLINE * scale for scale in np.linspace(0.05, 1.0, 16)]), 0.004))


def carve_socket(points: Array, head_distances: Array) -> Array:
    """Draws the head's surface onto the eyeball, a lid's thickness above it, in and around the opening."""
    reach = 0.042
    distance = np.minimum(_OPENING.query(points, distance_upper_bound=reach)[0], reach)
    lid = height_over_eyeball(points) - _lid_thickness((points - CENTRE) @ AXES[:, 1])
    return mix(head_distances, lid, smoothstep(reach, 0.004, distance))


def _outward(loop: Array) -> Array:
    tangents = normalize(np.roll(loop, -1, axis=0) - loop) + normalize(loop - np.roll(loop, 1, axis=0))
    normals = normalize(np.column_stack([tangents[:, 1], -tangents[:, 0]]))
    # The corners fold flat in a blink, where their tangents mean nothing.
    normals[0], normals[SEGMENTS] = normalize(vector(-1.0, -0.35)), normalize(vector(1.0, 0.05))
    for _ in range(2):
        normals = normalize(2.0 * normals + np.roll(normals, 1, axis=0) + np.roll(normals, -1, axis=0))
    return normals


@dataclass(frozen=True)
class LidPose:
    """Both lids' edges, and how far the upper one lifts from the eyeball where it has moved most."""

    upper: Array
    lower: Array
    lift: float = 0.0


REST = LidPose(UPPER_LID, LOWER_LID)


def _ideal_rings(pose: LidPose) -> Array:
    """The lash line's rings and then the skin's, as if the face were concentric with the eyeball."""
    edge = _around(pose.upper, pose.lower)
    outward = _outward(edge)
    height = _lid_thickness(OUTLINE[:, 1]) + _around(pose.lift * np.sin(np.pi * _STEPS) ** 0.7, 0.0 * _STEPS)
    lash_end = edge + outward * _LASH_WIDTH[:, None]
    face = OUTLINE + _outward(OUTLINE) * _LID_WIDTH[:, None]
    rings = [on_sphere(edge + outward * 0.0005, -0.003),
             on_sphere(edge - outward * 0.0006, height + _LASH_WIDTH * 0.12),
             on_sphere(mix(edge, lash_end, 0.55), height + _LASH_WIDTH * 0.24)]
    rings += [on_sphere(mix(lash_end, face, share), mix(height, _lid_thickness(face[:, 1]), share ** 2))
              for share in SKIN_LOOPS]
    return np.array(rings)


def _wing(pose: LidPose) -> Array:
    """Rings of the flick at the outer end of the upper lash line, from its root to its tip."""
    # It swings down as the lid closes, to continue the curve of the shut eye.
    closure = (UPPER_LID - pose.upper)[-5, 1] / (UPPER_LID - SHUT_LID)[-5, 1]
    edge = _around(pose.upper, pose.lower)
    lash_middle = edge + _outward(edge) * _LASH_WIDTH[:, None] * 0.7
    top_root = lash_middle[SEGMENTS + 6]
    bottom_root = mix(vector(0.055, -0.005), vector(0.05, -0.009), closure)
    tip = mix(vector(0.0705, 0.019), vector(0.066, 0.005), closure)
    along = np.linspace(0.0, 1.0, 7)
    top = bezier([top_root, mix(vector(0.055, 0.016), vector(0.05, 0.0), closure), tip], along)
    bottom = bezier([bottom_root, mix(vector(0.0605, 0.009), vector(0.062, -0.004), closure), tip], along)
    middle = (top + bottom) / 2.0
    height, ridge = mix(0.0065 + pose.lift * 0.4, 0.0105, along), 0.0015 * (1.0 - along) + 0.0003
    return np.stack([on_sphere(bottom, height), on_sphere(middle, height + ridge),
                     on_sphere(top + vector(0.0, 0.0003), height), on_sphere(middle, height - ridge)], axis=1)


def _ideal_vertices(pose: LidPose) -> Array:
    return np.concatenate([_ideal_rings(pose).reshape(-1, 3), _wing(pose).reshape(-1, 3)])


class Lids:
    """Edge loops from the eyeball out to the face. The lash line's last ring is the skin's first."""

    def __init__(self, head: Field) -> None:
        self.rings = _ideal_rings(REST)
        skin = self.rings[LASH_RINGS - 1:]
        skin[:] = project(head, skin.reshape(-1, 3)).reshape(skin.shape)
        self._vertices = cKDTree(np.concatenate([self.rings.reshape(-1, 3), _wing(REST).reshape(-1, 3)]))

    def skin(self) -> Mesh:
        return loft(self.rings[LASH_RINGS - 1:], closed=True)

    def outer_loop(self) -> Array:
        return np.concatenate([self.rings[-1], self.rings[-1, :1]])

    def distance_to_lashes(self, points: Array) -> Array:
        lash_end = self.rings[LASH_RINGS - 1]
        return np.minimum(nearest_on_polyline(points, np.concatenate([lash_end, lash_end[:1]]), 600)[0],
                          nearest_on_polyline(points, _wing(REST)[:, 3])[0])

    def lashes(self) -> Piece:
        return Piece("lash", join(loft(self.rings[:LASH_RINGS], closed=True), loft(_wing(REST), closed=True)))

    def offsets(self, points: Array, pose: LidPose) -> Array:
        """How a pose moves each of the points; those that are not on the left lids stay."""
        moves = _ideal_vertices(pose) - _ideal_vertices(REST)
        distances, indices = self._vertices.query(points, distance_upper_bound=1e-6)
        return np.concatenate([moves, np.zeros((1, 3))])[indices] * np.isfinite(distances)[:, None]


def eyeballs() -> list[Piece]:
    """The left and right caps, which still fill the openings when they have turned 17 degrees."""
    turns = np.linspace(0.0, 2.0 * np.pi, 24, endpoint=False)
    circle = np.column_stack([np.cos(turns), np.sin(turns)])
    rim = circle * vector(0.088, 0.079)
    rings = on_sphere(np.linspace(0.0, 1.0, 9)[:, None, None] * rim)
    mesh = loft(rings, closed=True).welded()
    planar = (mesh.positions - CENTRE) @ IRIS_AXES[:, :2]
    uvs = 0.5 + planar * vector(0.5, -0.5) / TEXTURE_REACH
    # The normals of a small, round eye that faces forward, so that both eyes catch the same lights.
    normals = normalize(FORWARD + np.column_stack([planar / 0.05, np.zeros(len(planar))]) - vector(0.02, 0.0, 0.0))
    left = Piece("eyeball", mesh, uvs, normals=normals, bone="LeftEye")
    # The image is not mirrored: its glint is on the same side in both eyes.
    return [left, replace(left.mirrored(), uvs=uvs * vector(-1.0, 1.0) + vector(1.0, 0.0), bone="RightEye")]
