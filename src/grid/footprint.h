/* What one explorer sees, and its places in the lists of the chunks under that. */
#ifndef FOGLINE_GRID_FOOTPRINT_H
#define FOGLINE_GRID_FOOTPRINT_H

#include "grid/board.h"

/* Start with {0}. It may be moved: the lists point only to its memory. */
typedef struct footprint {
    /* The mask's words, and after them its entry's index in each chunk's list. NULL at first. */
    uint64_t *words;
    uint32_t word_capacity, link_capacity;
    float range; /* of the fields that it is known to have room for; negative for none */

    bool listed;
    uint8_t team;
    fogline_cell_rect listed_cells;
} footprint;

/* Makes room for a mask of that many columns and rows, wherever it lies. A footprint that is too
 * small is unlisted, and loses its mask. */
fogline_status fogline_footprint_reserve(fog_board *board, footprint *print,
                                         fogline_cell_rect largest);

/* Lists a new mask, which lies in its words. What the team's watchers see there, and saw through it
 * before, goes stale. */
void fogline_footprint_list(fog_board *board, footprint *print, uint32_t team,
                            const cell_mask *mask);

/* What was seen through it goes stale. */
void fogline_footprint_unlist(fog_board *board, footprint *print);

/* Unlists it too. If it has no memory, the board may be NULL. */
void fogline_footprint_free(fog_board *board, footprint *print);

#endif
