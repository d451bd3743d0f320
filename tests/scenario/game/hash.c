/* The hash takes values, never memory, so padding and byte order play no part. */
#include "scenario/game/game.h"

#include <string.h>

bool must(game *game, fogline_status status) {
    game->failed = game->failed || status != FOGLINE_OK;
    return !game->failed;
}

void note(game *game, uint64_t value) {
    game->hash = random_bits(&(rng){game->hash ^ value});
}

void note_float(game *game, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    note(game, bits);
}

void note_point(game *game, fogline_vec3 point) {
    note_float(game, point.x);
    note_float(game, point.y);
    note_float(game, point.z);
}

void note_bytes(game *game, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        note(game, bytes[i]);
    }
}

void note_hit(game *game, const fogline_hit *hit) {
    note(game, hit->user);
    note_point(game, hit->point);
    note_float(game, hit->distance);
}
