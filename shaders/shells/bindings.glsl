// The binding points of the shells, beside those of common/bindings.glsl.
// C++ includes this file too, so it may hold only `const int` constants.

const int HAIR_VOLUME_UNIT = FIRST_OWN_UNIT;
const int HAIR_SIDE_VIEW_UNIT = FIRST_OWN_UNIT + 1;
const int FIN_ROOTS_UNIT = FIRST_OWN_UNIT + 2;
const int WEDGES_UNIT = FIRST_OWN_UNIT + 3;
const int BLENDS_UNIT = FIRST_OWN_UNIT + 4;
const int VERTEX_MASKS_UNIT = FIRST_OWN_UNIT + 5;

const int FACING_IMAGE = 0;
const int VIEWS_IMAGE = 0;
const int LIGHTS_IMAGE = 0;
const int REFINED_POSED_IMAGE = 1;

const int MERGE_LEVELS = 8;  // Each has a bucket, and a second one for stretched skin.
const int FIN_DEPTHS = 8;  // The buckets that fins are sorted into.
const int FIN_SEGMENTS = 3;
