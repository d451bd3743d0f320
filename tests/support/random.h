/* Seeded random numbers that are the same everywhere. Draw each in a statement of its own where the
 * order matters: C leaves the order of arguments and initialisers open. */
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include "fogline/base.h"

/* Start with {seed}. */
typedef struct rng {
    uint64_t state;
} rng;

/* SplitMix64. */
static inline uint64_t random_bits(rng *rng) {
    uint64_t bits = rng->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static inline uint32_t random_below(rng *rng, uint32_t limit) {
    return (uint32_t)(random_bits(rng) % limit);
}

static inline float random_between(rng *rng, float low, float high) {
    return low + (high - low) * ((float)(random_bits(rng) >> 40) / (float)(1 << 24));
}

static inline bool random_chance(rng *rng, float probability) {
    return random_between(rng, 0, 1) < probability;
}

static inline fogline_vec2 random_point(rng *rng, fogline_rect area) {
    const float x = random_between(rng, area.min_x, area.max_x);
    return (fogline_vec2){x, random_between(rng, area.min_z, area.max_z)};
}

/* Of unit length. */
fogline_vec2 random_direction(rng *rng);

#endif
