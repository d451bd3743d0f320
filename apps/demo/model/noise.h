/* Repeatable variety for the models and their textures. All results lie in 0..1. */
#ifndef DEMO_NOISE_H
#define DEMO_NOISE_H

#include "demo/vector.h"

static inline float hash_cell(int32_t column, int32_t row, uint32_t seed) {
    uint32_t bits =
        (uint32_t)column * 0x9E3779B1U + (uint32_t)row * 0x85EBCA77U + seed * 0xC2B2AE3DU;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    bits = (bits ^ (bits >> 12)) * 0x297A2D39U;
    return (float)((bits ^ (bits >> 15)) >> 8) / (1 << 24);
}

static inline float hash_point(vec2 point, uint32_t seed) {
    return hash_cell((int32_t)(point.x * 16), (int32_t)(point.z * 16), seed);
}

static inline float smoothstep(float from, float to, float value) {
    const float t = clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* Smooth, with features one unit apart. It repeats after `period`, a power of two. */
static inline float noise(float x, float z, int32_t period, uint32_t seed) {
    const int32_t column = (int32_t)floorf(x);
    const int32_t row = (int32_t)floorf(z);
    float sides[2];
    for (int32_t i = 0; i < 2; i++) {
        sides[i] = mix(hash_cell(column & (period - 1), (row + i) & (period - 1), seed),
                       hash_cell((column + 1) & (period - 1), (row + i) & (period - 1), seed),
                       smoothstep(0, 1, x - (float)column));
    }
    return mix(sides[0], sides[1], smoothstep(0, 1, z - (float)row));
}

#endif
