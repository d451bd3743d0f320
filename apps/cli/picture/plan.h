/* The level itself, as an architect's plan cut at eye height. Draw these in this order. */
#ifndef CLI_PICTURE_PLAN_H
#define CLI_PICTURE_PLAN_H

#include "cli/picture/picture.h"

/* The terrain's relief and contours, and the map's cells. What tints the floor goes under it. */
void draw_ground(picture *picture);

/* All but the doors. */
void draw_blockers(picture *picture);

void draw_doors(picture *picture);

/* Their ids, where there are few enough to read. */
void label_doors(picture *picture);

/* The place of the cell under `point` in an array of the layout's cells, or SIZE_MAX. */
size_t cell_index_at(const fogline_layout *layout, fogline_vec2 point);

#endif
