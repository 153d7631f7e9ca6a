"""The proportions that tell one species from another. Colours and patterns are in markings.py."""

from dataclasses import dataclass

from maths import Triple


@dataclass(frozen=True)
class EarShape:
    base: Triple
    length: float
    half_width: float
    lean_degrees: float
    # The exponent of the outline's taper: 1 is a pointed leaf, 0.5 a round tip.
    pointedness: float


@dataclass(frozen=True)
class Species:
    name: str
    muzzle_tip_z: float
    muzzle_tip_radius: float
    whisker_pad_radius: float
    nose_radii: Triple
    ear: EarShape
    cheek_tuft_reach: float
    forelock_height: float
    limb_thickness: float
    tail_path: tuple[Triple, ...]
    tail_radii: tuple[float, ...]
    tail_has_tufts: bool
    # Hair length on the head, torso and limbs, as a fraction of the preset's length.
    head_coat: float
    body_coat: float
    limb_coat: float
    # The height of the strands in the ears and on the tail, against the fox's.
    ear_fluff_strands: float
    tail_strands: float


FOX = Species(
    name="fox",
    muzzle_tip_z=0.212,
    muzzle_tip_radius=0.029,
    whisker_pad_radius=0.0255,
    nose_radii=(0.0245, 0.0165, 0.018),
    ear=EarShape(base=(0.096, 1.075, 0.008), length=0.292, half_width=0.084, lean_degrees=27.0, pointedness=0.9),
    cheek_tuft_reach=1.0,
    forelock_height=1.0,
    limb_thickness=1.13,
    tail_path=((0.0, 0.43, -0.07), (-0.07, 0.33, -0.22), (-0.24, 0.28, -0.28), (-0.40, 0.38, -0.24),
               (-0.42, 0.56, -0.20), (-0.42, 0.73, -0.18), (-0.55, 0.85, -0.17)),
    tail_radii=(0.032, 0.058, 0.10, 0.128, 0.118, 0.078, 0.008),
    tail_has_tufts=True,
    head_coat=0.3,
    body_coat=0.5,
    limb_coat=0.3,
    ear_fluff_strands=1.0,
    tail_strands=1.0,
)

SNOW_LEOPARD = Species(
    name="snow_leopard",
    muzzle_tip_z=0.178,
    muzzle_tip_radius=0.031,
    whisker_pad_radius=0.031,
    nose_radii=(0.0225, 0.0145, 0.013),
    ear=EarShape(base=(0.112, 1.085, 0.005), length=0.155, half_width=0.062, lean_degrees=32.0, pointedness=0.5),
    cheek_tuft_reach=0.8,
    forelock_height=0.75,
    limb_thickness=1.24,
    tail_path=((0.0, 0.43, -0.07), (0.05, 0.30, -0.23), (0.23, 0.22, -0.27), (0.42, 0.30, -0.21),
               (0.45, 0.52, -0.18), (0.41, 0.73, -0.18), (0.53, 0.83, -0.17)),
    tail_radii=(0.04, 0.056, 0.07, 0.078, 0.082, 0.082, 0.066),
    tail_has_tufts=False,
    head_coat=0.42,
    body_coat=0.8,
    limb_coat=0.5,
    ear_fluff_strands=0.85,
    tail_strands=0.75,
)

SPECIES = {species.name: species for species in (FOX, SNOW_LEOPARD)}
