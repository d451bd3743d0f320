/* Turns a Tiled shape into the obstacle that covers the same ground. */
#ifndef FOGLINE_LEVEL_SHAPES_H
#define FOGLINE_LEVEL_SHAPES_H

#include "tiled/affine.h"

/* `set` gives its span, channels and thickness. A shape with no extent adds nothing. */
void fogline_build_shape(const place *at, const tiled_shape *shape, affine to_ground,
                         const properties *set, const char *name);

/* Whether the shape has the very outline of the cell. */
bool fogline_shape_fills_cell(const tiled_shape *shape, affine to_ground,
                              const fogline_layout *layout, fogline_cell cell);

pixels fogline_shape_centre(const tiled_shape *shape);

#endif
