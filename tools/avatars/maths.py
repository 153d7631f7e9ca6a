"""Array types and small vector functions. Space is glTF's: metres, Y up, facing +Z, the character's left at +X."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from scipy.interpolate import CubicSpline
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

Array = np.ndarray
Triple = tuple[float, float, float]

MIRROR = np.array([-1.0, 1.0, 1.0])
LEFT, UP, FORWARD = np.eye(3)


def vector(*components: float) -> Array:
    return np.array(components, dtype=float)


def dot(first: Array, second: Array) -> Array:
    return np.einsum("...i,...i->...", first, second)


def length(vectors: Array) -> Array:
    return np.sqrt(dot(vectors, vectors))


def normalize(vectors: Array) -> Array:
    return vectors / np.maximum(length(vectors), 1e-12)[..., None]


def reject(vectors: Array, normals: Array) -> Array:
    """The part of each vector that is perpendicular to its unit normal."""
    return vectors - normals * dot(vectors, normals)[..., None]


def fold(points: Array) -> Array:
    """Reflects the right half onto the left, where symmetric features are defined."""
    return np.column_stack([np.abs(points[:, 0]), points[:, 1:]])


def smoothstep(zero_at: Array | float, one_at: Array | float, values: Array) -> Array:
    """Eases from 0 to 1; the edges may be in either order."""
    ramp = np.clip((values - zero_at) / (one_at - zero_at), 0.0, 1.0)
    return ramp * ramp * (3.0 - 2.0 * ramp)


def mix(start: Array | float, end: Array | float, amount: Array | float) -> Array:
    return np.asarray(start + (end - start) * amount)


def falloff(points: Array, centre: ArrayLike, radii: ArrayLike) -> Array:
    """A bell that is 1 at the centre and exactly 0 outside the ellipsoid, which keeps morphs sparse."""
    offsets = (points - np.asarray(centre)) / np.asarray(radii)
    return np.maximum(1.0 - dot(offsets, offsets), 0.0) ** 2


def rotation(yaw: float = 0.0, pitch: float = 0.0, roll: float = 0.0) -> Array:
    """Ry(yaw) Rx(pitch) Rz(roll) in degrees; its columns are the rotated axes."""
    return Rotation.from_euler("YXZ", [yaw, pitch, roll], degrees=True).as_matrix()


def bezier(controls: ArrayLike, steps: Array) -> Array:
    points = np.asarray(controls, dtype=float)[:, None, :]
    while len(points) > 1:
        points = mix(points[:-1], points[1:], steps[:, None])
    return points[0]


def spline(knots: ArrayLike, steps: Array) -> Array:
    """A smooth curve through knots that are evenly spaced over 0..1."""
    values = np.asarray(knots, dtype=float)
    return CubicSpline(np.linspace(0.0, 1.0, len(values)), values, bc_type="natural")(steps)


def resample(polyline: Array, count: int) -> Array:
    """Points at equal distances along a polyline."""
    travelled = np.concatenate([[0.0], np.cumsum(length(np.diff(polyline, axis=0)))])
    stops = np.linspace(0.0, travelled[-1], count)
    return np.column_stack([np.interp(stops, travelled, axis) for axis in polyline.T])


def nearest_on_polyline(points: Array, polyline: Array, samples: int = 200) -> tuple[Array, Array]:
    """Each point's distance from the polyline, and how far along it (0..1) the nearest place lies."""
    distances, indices = cKDTree(resample(polyline, samples)).query(points)
    return distances, indices / (samples - 1)


def noise(points: Array, wavelength: float | Sequence[float], seed: int) -> Array:
    """Repeatable value noise in -1..1."""
    lattice = np.random.RandomState(seed).uniform(-1.0, 1.0, (32, 32, 32))
    cells = points / np.asarray(wavelength)
    whole = np.floor(cells)
    eased = whole % 32 + smoothstep(0.0, 1.0, cells - whole)
    return ndimage.map_coordinates(np.pad(lattice, (0, 1), mode="wrap"), eased.T, order=1)
