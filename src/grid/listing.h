/* What one explorer sees, and its places in the lists of the chunks under that. */
#ifndef FOGLINE_GRID_LISTING_H
#define FOGLINE_GRID_LISTING_H

#include "grid/board.h"
#include "grid/fetch.h"

/* Start with {0}. It may be moved: the lists point only to its memory. */
typedef struct mask_listing {
    /* The mask's words, and after them its entry's index in each chunk's list. NULL at first. */
    uint64_t *words;
    uint32_t word_capacity, link_capacity;
    float range; /* of the fields that it is known to have room for; negative for none */

    bool listed;
    uint8_t team;
    fogline_cell_rect listed_cells;
} mask_listing;

static inline uint32_t *links_of_listing(const mask_listing *listing) {
    return (uint32_t *)(listing->words + listing->word_capacity);
}

/* Asks for what listing it again will most likely touch. */
static ALWAYS_INLINE void fetch_listing(const fog_board *board, const mask_listing *listing) {
    const fogline_cell_rect chunks = chunks_under(board, listing->listed_cells);
    if (!listing->listed || chunks.rows == 0) {
        return;
    }
    const uint32_t *links = links_of_listing(listing);
    const chunk_head *heads = board->teams[listing->team].heads;
    fetch_ahead(&heads[chunk_at(board, chunks.column, chunks.row)], sizeof *heads);
    fetch_ahead(&heads[chunk_at(board, chunks.column, chunks.row + chunks.rows - 1)],
                sizeof *heads);
    fetch_ahead(entry_at(&board->lists, links[0]), 1);
    fetch_ahead(entry_at(&board->lists, links[count_cells(chunks) - 1]), 1);
}

/* Makes room for a mask of that many columns and rows, wherever it lies. A listing that is too
 * small is unlisted, and loses its mask. */
fogline_status fogline_listing_reserve(fog_board *board, mask_listing *listing,
                                       fogline_cell_rect largest);

/* Lists a new mask, which lies in its words. What the team's watchers see there, and saw through it
 * before, goes stale. */
void fogline_list_mask(fog_board *board, mask_listing *listing, uint32_t team,
                       const cell_mask *mask);

/* What was seen through it goes stale. */
void fogline_unlist_mask(fog_board *board, mask_listing *listing);

/* Unlists it too. If it has no memory, the board may be NULL. */
void fogline_listing_free(fog_board *board, mask_listing *listing);

#endif
