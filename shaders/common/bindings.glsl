// The binding points that all kinds of fur share. Each kind's folder has a file like this for its own.
// C++ includes this file too, so it may hold only `const int` constants.

// Uniform blocks.
const int FRAME_BLOCK = 0;
const int SURFACE_BLOCK = 1;
const int SHELL_BLOCK = 2;
const int APPEARANCE_BLOCK = 3;
const int KIND_BLOCK = 4;  // For the kind of fur that is drawing.

// Texture units: pictures, then a surface's geometry.
const int SOURCE_UNIT = 0;  // What a full-screen pass reads.
const int BASE_UNIT = 0;
const int MASK_UNIT = 1;
const int SHADOW_UNIT = 2;
const int EMISSIVE_UNIT = 3;
const int SHADE_UNIT = 4;
const int SKIN_DEPTH_UNIT = 5;
const int SHELL_DEPTH_UNIT = 6;
const int POSED_UNIT = 7;
const int FIXED_UNIT = 8;
const int INDICES_UNIT = 9;
const int VIEWS_UNIT = 10;
const int FACING_UNIT = 11;
const int NEIGHBOURS_UNIT = 12;
const int TINTS_UNIT = 13;
const int LIGHTS_UNIT = 14;
const int ANIMATION_MASK_UNIT = 15;
const int MODEL_UVS_UNIT = 16;
const int SKIN_EDGES_UNIT = 17;
const int WORK_GROUPS_UNIT = BASE_UNIT;  // Compute passes read none of a surface's pictures.
const int SURFACE_RECORDS_UNIT = MASK_UNIT;
const int FIRST_OWN_UNIT = 18;  // A pass binds what it needs from here on, and may count on nothing staying there.
const int TEXTURE_UNITS = 31;   // No pass uses more units than these.
const int IMAGE_UNITS = 3;

const int GROUP_SIZE = 64;  // Of the passes that include common/compute.glsl.

// A surface's record, as JoinedSurfaces lays it out, in texels of four numbers.
const int FIRST_SHELL_TEXEL = 16;
const int SHELL_VALUE_COUNT = 16;
const int RECORD_TEXELS = FIRST_SHELL_TEXEL + SHELL_VALUE_COUNT;

// A surface's vertex attributes.
const int ROOT_ATTRIBUTE = 0;     // The four vec4s of Posed.
const int UV_SETS_ATTRIBUTE = 4;  // The two of Fixed.
const int TINT_ATTRIBUTE = 6;
const int LIGHT_ATTRIBUTE = 7;    // The three of CoatLight.
const int FACING_ATTRIBUTE = 10;  // The three of View.
const int LAYER_SPAN_ATTRIBUTE = 13;
const int MODEL_UVS_ATTRIBUTE = 14;  // Both UV sets, even where a mask's layout has taken the place of one in Fixed.
const int COLOUR_REACH_ATTRIBUTE = 15;

const int MOST_TOUCHES = 12;

const int COLOUR_OUTPUT = 0;  // The first colour attachment.

// skin/resolve_samples.frag.
const int SKIN_SAMPLES = 4;  // In a pixel. The shaders keep them in a vec4.
const int SKIN_EDGE_OUTPUT = 1;

// passes/resolve.frag.
const int DRAWN_SIZE_LOCATION = 0;

// sort/sort.glsl.
const int MOST_BUCKETS = 512;
const int SORT_THREADS = 32;  // One for each bit of a word.
const int SORT_CHUNK = 1024;  // The items of one group.
const int KEYS_IMAGE = 1;     // For the passes before it.
const int SORT_LISTS_UNIT = FIRST_OWN_UNIT;
const int SORT_KEYS_UNIT = FIRST_OWN_UNIT + 1;
const int SORT_DRAWS_UNIT = FIRST_OWN_UNIT + 2;
const int SORT_TALLIES_IMAGE = 0;
const int SORT_TOTALS_IMAGE = 1;
const int SORT_OUTPUT_IMAGE = 2;

// passes/sampler_reset.glsl.
const int SAMPLER_SLOTS = 16;
const int SLOTS_LOCATION = 0;
const int UNWRITTEN_IMAGE = 0;
