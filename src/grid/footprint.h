/* What one explorer sees, and its places in the lists of the chunks under that. */
#ifndef FOGLINE_GRID_FOOTPRINT_H
#define FOGLINE_GRID_FOOTPRINT_H

#include "grid/board.h"

/* One allocation: this, the links and the words. */
typedef struct footprint {
    cell_mask mask;
    fogline_cell_rect listed_cells; /* the mask's block when it was last listed */
    uint32_t listed_team;           /* and its team; FOGLINE_MAX_TEAMS while it is not */
    uint32_t link_capacity, word_capacity;
    float range; /* of the fields that it is known to have room for; negative for none */
    mask_link links[];
} footprint;

static inline uint64_t *words_of_footprint(footprint *print) {
    /* On a 32-bit platform the links may end between two words. */
    char *end = (char *)(print->links + print->link_capacity);
    return (uint64_t *)(end + (size_t)(end - (char *)print) % sizeof(uint64_t));
}

/* Makes room for a mask of that many columns and rows, wherever it lies. If `print`, which may
 * point to NULL, is too small, it is replaced by an empty one. */
fogline_status fogline_footprint_reserve(fog_board *board, footprint **print,
                                         fogline_cell_rect largest);

/* Call after the mask has changed. What the team's watchers saw through it goes stale. */
void fogline_footprint_list(fog_board *board, footprint *print, uint32_t team);

/* What was seen through it goes stale. */
void fogline_footprint_unlist(fog_board *board, footprint *print);

/* Unlists it too. NULL is allowed. */
void fogline_footprint_destroy(fog_board *board, footprint *print);

#endif
