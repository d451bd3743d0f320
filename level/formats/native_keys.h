/* What the parts of the reader of Fogline's own format share. */
#ifndef FOGLINE_LEVEL_NATIVE_KEYS_H
#define FOGLINE_LEVEL_NATIVE_KEYS_H

#include "base/json.h"

#include <math.h>

/* Warns of keys that are not among `keys`, and refuses misspelt ones. A key that the file's version
 * does not have becomes absent. Returns how many keys are Fogline's. */
size_t fogline_check_keys(const node *object, const char *what, const char *const *keys);

uint64_t fogline_read_user(const node *object);

/* The level's lights, actors, player and teams. Its obstacles come first. */
void fogline_read_native_actors(const node *root);

static inline fogline_vec2 read_pair(node pair, fogline_vec2 fallback) {
    double numbers[2];
    if (!fogline_json_numbers(pair, 2, numbers)) {
        return fallback;
    }
    return (fogline_vec2){(float)numbers[0], (float)numbers[1]};
}

static inline float float_at(const node *object, const char *key, float fallback) {
    return (float)number_at(object, key, fallback);
}

/* From 0 to `most`. */
static inline float float_within(const node *object, const char *key, float most, float fallback) {
    return (float)fogline_json_number_in(fogline_json_member(object, key), 0, most, fallback);
}

static inline float length_at(const node *object, const char *key, float fallback) {
    return float_within(object, key, INFINITY, fallback);
}

static inline uint32_t read_channels(const node *object) {
    return (uint32_t)fogline_json_whole(fogline_json_member(object, "channels"), 0, UINT32_MAX,
                                        FOGLINE_ALL_CHANNELS);
}

#endif
