#include "grid/footprint.h"

#include "base/memory.h"

static size_t footprint_size(size_t links, size_t words) {
    return sizeof(footprint) + links * sizeof(mask_link) + (words + 1) * sizeof(uint64_t);
}

/* The most chunks that a run of cells can touch. */
static size_t most_chunks(int32_t cells) {
    return (size_t)(cells + 2 * CHUNK_SIDE - 2) / CHUNK_SIDE;
}

fogline_status fogline_footprint_reserve(fog_board *board, footprint **print,
                                         fogline_cell_rect largest) {
    size_t links = most_chunks(largest.columns) * most_chunks(largest.rows);
    size_t words = words_for_block(largest);
    const footprint *old = *print;
    if (old) {
        if (links <= old->link_capacity && words <= old->word_capacity) {
            return FOGLINE_OK;
        }
        links = links > old->link_capacity ? links : old->link_capacity;
        words = words > old->word_capacity ? words : old->word_capacity;
    }
    footprint *grown = fogline_allocate(board->allocator, 1, footprint_size(links, words));
    if (!grown) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    grown->link_capacity = (uint32_t)links;
    grown->word_capacity = (uint32_t)words;
    grown->range = -1;
    grown->listed_team = FOGLINE_MAX_TEAMS;
    fogline_footprint_destroy(board, *print);
    *print = grown;
    return FOGLINE_OK;
}

void fogline_footprint_unlist(fog_board *board, footprint *print) {
    if (print->listed_team == FOGLINE_MAX_TEAMS) {
        return;
    }
    fogline_mark_stale(board, board->watchers[print->listed_team], print->listed_cells);
    const size_t count = count_cells(chunks_under(board, print->listed_cells));
    for (const mask_link *link = print->links; link < print->links + count; link++) {
        *link->place = link->next;
        if (link->next) {
            link->next->place = link->place;
        }
    }
    print->listed_team = FOGLINE_MAX_TEAMS;
}

static void link_mask(const fog_board *board, footprint *print, uint32_t team,
                      fogline_cell_rect chunks) {
    mask_link *link = print->links;
    for (int32_t y = chunks.row; y < chunks.row + chunks.rows; y++) {
        for (int32_t x = chunks.column; x < chunks.column + chunks.columns; x++, link++) {
            mask_link **first = &board->teams[team].heads[chunk_at(board, x, y)].masks;
            *link = (mask_link){*first, first, &print->mask};
            if (*first) {
                (*first)->place = &link->next;
            }
            *first = link;
        }
    }
}

void fogline_footprint_list(fog_board *board, footprint *print, uint32_t team) {
    const fogline_cell_rect before = print->listed_cells;
    const fogline_cell_rect after = print->mask.cells;
    const fogline_cell_rect old_chunks = chunks_under(board, before);
    const fogline_cell_rect new_chunks = chunks_under(board, after);
    if (team == print->listed_team && memcmp(&old_chunks, &new_chunks, sizeof new_chunks) == 0) {
        fogline_mark_stale(board, board->watchers[team], join_cells(before, after));
    } else {
        fogline_footprint_unlist(board, print);
        fogline_mark_stale(board, board->watchers[team], after);
        link_mask(board, print, team, new_chunks);
    }
    print->listed_cells = after;
    print->listed_team = team;
}

void fogline_footprint_destroy(fog_board *board, footprint *print) {
    if (!print) {
        return;
    }
    fogline_footprint_unlist(board, print);
    fogline_release(board->allocator, print, 1,
                    footprint_size(print->link_capacity, print->word_capacity));
}
