/* Repeating grey textures, made at start-up, that are multiplied into the models' colours. */
#ifndef DEMO_SURFACES_H
#define DEMO_SURFACES_H

#include <stdint.h>

#define SURFACE_SIDE 256   /* texels */
#define SURFACE_UNITS 4.0F /* that one repeat covers */

typedef enum surface {
    SURFACE_PLAIN,
    SURFACE_GRASS,
    SURFACE_LEAVES,
    SURFACE_BRICK,
    SURFACE_FLAGS,
    SURFACE_COBBLES,
    SURFACE_PLANKS,
    SURFACE_CHEQUER,
    SURFACE_COUNT,
    SURFACE_GLOW = SURFACE_COUNT /* no texture, and no lighting */
} surface;

/* One square after the other, with 128 for no change. Free it. */
uint8_t *surfaces_create(void);

#endif
