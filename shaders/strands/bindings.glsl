// The binding points of the strands, beside those of common/bindings.glsl.
// C++ includes this file too, so it may hold only `const int` constants.

const int GUIDES_UNIT = FIRST_OWN_UNIT;
const int STRANDS_UNIT = FIRST_OWN_UNIT + 1;
const int SWINGS_UNIT = FIRST_OWN_UNIT + 2;
const int CURVES_UNIT = FIRST_OWN_UNIT + 3;
const int POINTS_UNIT = FIRST_OWN_UNIT + 4;
const int LOOKS_UNIT = FIRST_OWN_UNIT + 5;
const int STRAND_RECORDS_UNIT = FIRST_OWN_UNIT + 6;
const int ROOT_COLOURS_UNIT = FIRST_OWN_UNIT + 7;
const int LONGITUDINAL_UNIT = FIRST_OWN_UNIT + 8;
const int AZIMUTHAL_UNIT = FIRST_OWN_UNIT + 9;
const int TOUCH_MARKS_UNIT = FIRST_OWN_UNIT + 10;

const int CURVES_IMAGE = 0;
const int POINTS_IMAGE = 0;
const int LOOKS_IMAGE = 0;

const int LOD_GUIDES_LOCATION = 0;
const int IS_TOUCHED_LOCATION = 1;
const int SIMULATED_ROPES_LOCATION = 0;

// The fragment outputs for the layers over the shells and under them.
const int OVER_OUTPUT = 0;
const int UNDER_OUTPUT = 1;

const int MOST_COLLIDERS = 20;
const int MOST_OBSTACLES = 16;

const int STRAND_RECORD_TEXELS = 16;  // As JoinedStrands lays them out.
const int ROOTS_IN_A_ROW = 1024;      // Of the texture that strand_roots.frag draws.
