#include "demo/model/surfaces.h"

#include "common/complain.h"
#include "demo/model/noise.h"

/* Here u and v run from 0 to 1 over a repeat, and a result of 1 changes nothing. */
static float grain(float u, float v, int32_t features, uint32_t seed) {
    return noise(u * (float)features, v * (float)features, features, seed) - 0.5F;
}

/* Blocks in rows, each row moved along by `bond` of a block, with dark joints between. */
static float blocks(float u, float v, int columns, int rows, float bond, float joint) {
    const int row = (int)(v * (float)rows);
    const float x = u * (float)columns + bond * (float)row;
    const float across = x - floorf(x);
    const float up = v * (float)rows - (float)row;
    const float edge = SURFACE_UNITS * fminf(fminf(across, 1 - across) / (float)columns,
                                             fminf(up, 1 - up) / (float)rows);
    const float tone = 0.86F + 0.26F * hash_cell((int)x % columns, row, (uint32_t)rows);
    return mix(0.6F, tone, smoothstep(0, joint, edge + 0.016F * grain(u, v, 32, 5)));
}

/* Cells around scattered points. */
static float pebbles(float u, float v, int32_t count, float gap) {
    const vec2 at = {u * (float)count, v * (float)count};
    float nearest = 9;
    float second = 9;
    float tone = 0;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t column = (int32_t)at.x + i % 3 - 1;
        const int32_t row = (int32_t)at.z + i / 3 - 1;
        const int32_t x = (column + count) % count;
        const int32_t z = (row + count) % count;
        const float away = distance(at, (vec2){(float)column + 0.15F + 0.7F * hash_cell(x, z, 1),
                                               (float)row + 0.15F + 0.7F * hash_cell(x, z, 2)});
        second = fminf(second, fmaxf(nearest, away));
        tone = away < nearest ? hash_cell(x, z, 3) : tone;
        nearest = fminf(nearest, away);
    }
    return mix(0.68F, 0.88F + 0.28F * tone, smoothstep(0, gap, second - nearest));
}

static float tone_of(surface surface, float u, float v) {
    const float wear = 1 + 0.1F * grain(u, v, 8, 1) + 0.08F * grain(u, v, 64, 2);
    switch (surface) {
    case SURFACE_GRASS:
        return wear + 0.14F * grain(u, v, 32, 3) + 0.2F * grain(u, v, 128, 4);
    case SURFACE_LEAVES:
        return wear * pebbles(u, v, 26, 0.6F) * 1.15F;
    case SURFACE_BRICK:
        return wear * blocks(u, v, 5, 10, 0.5F, 0.035F);
    case SURFACE_FLAGS:
        return wear * blocks(u, v, 4, 6, 0.5F, 0.035F);
    case SURFACE_COBBLES:
        return wear * pebbles(u, v, 11, 0.2F);
    case SURFACE_PLANKS:
        return wear * blocks(u, v, 2, 12, 0.37F, 0.022F);
    case SURFACE_CHEQUER:
        return wear * blocks(u, v, 4, 4, 0, 0.02F) *
               (((int)(4 * u) + (int)(4 * v)) % 2 ? 1.1F : 0.72F);
    default:
        return 1 + 0.5F * (wear - 1);
    }
}

uint8_t *surfaces_create(void) {
    uint8_t *texels = allocate(SURFACE_COUNT, (size_t)SURFACE_SIDE * SURFACE_SIDE);
    uint8_t *next = texels;
    for (surface surface = 0; surface < SURFACE_COUNT; surface++) {
        for (int row = 0; row < SURFACE_SIDE; row++) {
            for (int column = 0; column < SURFACE_SIDE; column++) {
                const float tone = tone_of(surface, ((float)column + 0.5F) / SURFACE_SIDE,
                                           ((float)row + 0.5F) / SURFACE_SIDE);
                *next++ = (uint8_t)clamp(128 * tone, 0, 255);
            }
        }
    }
    return texels;
}
