/* The tile fog's rules, cell by cell, from the public point queries alone.
 *
 * To tell blockers apart, each has a channel of its own, and the terrain has TERRAIN_CHANNEL. */
#ifndef TESTS_GRID_REFERENCE_H
#define TESTS_GRID_REFERENCE_H

#include "rig.h"

#define TERRAIN_CHANNEL 0x80000000U

/* Writes 1 or 0 for each of the layout's cells. */
void reference_field(const fogline_world *world, const fogline_layout *layout,
                     const fogline_viewer *viewer, const fogline_explorer *explorer,
                     uint8_t *visible);

/* Fails with the first cell that differs. */
void assert_same_cells(fogline_cell_rect cells, const uint8_t *found, const uint8_t *expected,
                       int seed);

#endif
