/* Terrain from a picture: PNG or PGM, with a height at each pixel. */
#ifndef FOGLINE_LEVEL_HEIGHTMAP_H
#define FOGLINE_LEVEL_HEIGHTMAP_H

#include "base/loader.h"

/* What the picture does not say of itself. */
typedef struct heightmap_scales {
    blocker_traits traits;
    fogline_terrain grid; /* the picture gives its columns and rows */
    double height_scale;
    fogline_height_encoding encoding;
} heightmap_scales;

bool fogline_is_heightmap(span bytes);

/* Makes the picture the level's terrain. */
void fogline_build_heightmap(const place *file, span bytes, heightmap_scales scales);

#endif
