/* Arithmetic on Fogline's points. */
#ifndef DEMO_VECTOR_H
#define DEMO_VECTOR_H

#include "fogline/base.h"

#include <math.h>

#define TURN 6.2831853F

typedef fogline_vec2 vec2;
typedef fogline_vec3 vec3;

static inline int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline float clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

static inline float mix(float a, float b, float share) {
    return a + (b - a) * share;
}

static inline float approach(float value, float goal, float step) {
    return clamp(goal, value - step, value + step);
}

static inline vec2 advance(vec2 from, vec2 direction, float by) {
    return (vec2){from.x + direction.x * by, from.z + direction.z * by};
}

static inline vec2 between(vec2 from, vec2 to) {
    return (vec2){to.x - from.x, to.z - from.z};
}

static inline float dot(vec2 a, vec2 b) {
    return a.x * b.x + a.z * b.z;
}

static inline float length(vec2 a) {
    return sqrtf(dot(a, a));
}

static inline float distance(vec2 a, vec2 b) {
    return length(between(a, b));
}

/* +X for the zero vector. */
static inline vec2 unit(vec2 a) {
    const float size = length(a);
    return size > 0 ? (vec2){a.x / size, a.z / size} : (vec2){1, 0};
}

/* A quarter turn from +X toward +Z. */
static inline vec2 beside(vec2 a) {
    return (vec2){-a.z, a.x};
}

static inline vec2 rotate(vec2 a, float radians) {
    return advance(advance((vec2){0}, a, cosf(radians)), beside(a), sinf(radians));
}

static inline vec2 heading(float radians) {
    return (vec2){cosf(radians), sinf(radians)};
}

static inline vec2 nearest_on_segment(vec2 point, vec2 a, vec2 b) {
    const vec2 along = between(a, b);
    return advance(a, along, clamp(dot(between(a, point), along) / dot(along, along), 0, 1));
}

static inline vec2 flat(vec3 a) {
    return (vec2){a.x, a.z};
}

static inline vec3 lift(vec2 a, float y) {
    return (vec3){a.x, y, a.z};
}

static inline vec3 raised(vec3 a, float by) {
    return (vec3){a.x, a.y + by, a.z};
}

static inline vec3 advance3(vec3 from, vec3 direction, float by) {
    return (vec3){from.x + direction.x * by, from.y + direction.y * by, from.z + direction.z * by};
}

static inline vec3 between3(vec3 from, vec3 to) {
    return advance3(to, from, -1);
}

static inline float dot3(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* +Y for the zero vector. */
static inline vec3 unit3(vec3 a) {
    const float size = sqrtf(dot3(a, a));
    return size > 0 ? (vec3){a.x / size, a.y / size, a.z / size} : (vec3){0, 1, 0};
}

static inline fogline_rect grown(fogline_rect rect, float by) {
    return (fogline_rect){rect.min_x - by, rect.min_z - by, rect.max_x + by, rect.max_z + by};
}

static inline fogline_rect box_around(vec2 a, vec2 b) {
    return (fogline_rect){fminf(a.x, b.x), fminf(a.z, b.z), fmaxf(a.x, b.x), fmaxf(a.z, b.z)};
}

static inline bool overlap(fogline_rect a, fogline_rect b) {
    return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_z <= b.max_z && b.min_z <= a.max_z;
}

static inline bool holds(fogline_rect rect, vec2 point) {
    return overlap(rect, box_around(point, point));
}

#endif
