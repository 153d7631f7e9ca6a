const float PI = 3.14159265;

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float square(float x) {
    return x * x;
}

// Gives zero, not NaN, for a vector with no length.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

float luminance(vec3 colour) {
    return dot(colour, vec3(0.2126, 0.7152, 0.0722));
}

float brightest(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}

// Within 0.01 of log2(x), and exact at powers of two, for x of 1 or more. It reads a float's exponent from its bits.
float rough_log2(float x) {
    float straight = float(floatBitsToInt(x) - floatBitsToInt(1.0)) / float(1 << 23);
    float part = fract(straight);
    return straight + 0.346 * part * (1.0 - part);
}

// exp2() of a whole number.
float whole_exp2(float whole) {
    return intBitsToFloat(floatBitsToInt(1.0) + (int(whole) << 23));
}
