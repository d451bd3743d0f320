#include "grid/listing.h"

#include "base/memory.h"

static size_t listing_size(size_t words, size_t links) {
    return words * sizeof(uint64_t) + links * sizeof(uint32_t);
}

/* The most chunks that a run of cells can touch. */
static size_t most_chunks(int32_t cells) {
    return (size_t)(cells + 2 * CHUNK_SIDE - 2) / CHUNK_SIDE;
}

fogline_status fogline_listing_reserve(fog_board *board, mask_listing *listing,
                                       fogline_cell_rect largest) {
    size_t words = words_for_block(largest);
    size_t links = most_chunks(largest.columns) * most_chunks(largest.rows);
    if (words <= listing->word_capacity && links <= listing->link_capacity) {
        return FOGLINE_OK;
    }
    words = words > listing->word_capacity ? words : listing->word_capacity;
    links = links > listing->link_capacity ? links : listing->link_capacity;
    uint64_t *memory = fogline_allocate(board->allocator, 1, listing_size(words, links));
    if (!memory) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    fogline_listing_free(board, listing);
    board->link_count += links;
    *listing = (mask_listing){.words = memory,
                              .word_capacity = (uint32_t)words,
                              .link_capacity = (uint32_t)links,
                              .range = -1};
    return FOGLINE_OK;
}

void fogline_unlist_mask(fog_board *board, mask_listing *listing) {
    if (!listing->listed) {
        return;
    }
    const fogline_cell_rect chunks = chunks_under(board, listing->listed_cells);
    const uint32_t *link = links_of_listing(listing);
    for (int32_t y = chunks.row; y < chunks.row + chunks.rows; y++) {
        for (int32_t x = chunks.column; x < chunks.column + chunks.columns; x++, link++) {
            const uint32_t chunk = chunk_at(board, x, y);
            mark_part_stale(board, board->watchers[listing->team], chunk,
                            part_in_chunk(board, listing->listed_cells, x, y));
            fogline_remove_entry(&board->lists, &board->teams[listing->team].heads[chunk].masks,
                                 *link);
        }
    }
    listing->listed = false;
}

/* Walls often leave a mask much narrower than its range, and then it lies over fewer chunks. */
static fogline_cell_rect block_around_mask(const cell_mask *mask) {
    if (mask->row_words != 1) {
        return mask->cells;
    }
    uint64_t columns = 0;
    for (int32_t row = 0; row < mask->cells.rows; row++) {
        columns |= mask->words[row];
    }
    fogline_cell_rect cells =
        join_row((fogline_cell_rect){0}, mask->cells.column, mask->cells.row, columns);
    cells.rows *= mask->cells.rows;
    return cells;
}

void fogline_list_mask(fog_board *board, mask_listing *listing, uint32_t team,
                       const cell_mask *mask) {
    const fogline_cell_rect cells = block_around_mask(mask);
    const fogline_cell_rect old_chunks = chunks_under(board, listing->listed_cells);
    const fogline_cell_rect chunks = chunks_under(board, cells);
    if (team != listing->team || memcmp(&old_chunks, &chunks, sizeof chunks) != 0) {
        fogline_unlist_mask(board, listing);
    }
    const fogline_cell_rect stale =
        listing->listed ? join_cells(listing->listed_cells, cells) : cells;
    const fogline_cell_rect map = board->map.layout.cells;
    uint32_t *link = links_of_listing(listing);
    for (int32_t y = chunks.row; y < chunks.row + chunks.rows; y++) {
        for (int32_t x = chunks.column; x < chunks.column + chunks.columns; x++, link++) {
            const uint32_t chunk = chunk_at(board, x, y);
            if (!listing->listed) {
                *link = fogline_add_entry(&board->lists, &board->teams[team].heads[chunk].masks);
            }
            *entry_at(&board->lists, *link) = (mask_entry){
                .words = mask_row(mask, max_int(cells.row, map.row + y * CHUNK_SIDE)),
                .link = link,
                .part = part_in_chunk(board, cells, x, y),
                .column = (int16_t)(mask->cells.column - (map.column + x * CHUNK_SIDE)),
                .row_words = (uint16_t)mask->row_words};
            mark_part_stale(board, board->watchers[team], chunk, part_in_chunk(board, stale, x, y));
        }
    }
    listing->listed = true;
    listing->team = (uint8_t)team;
    listing->listed_cells = cells;
}

void fogline_listing_free(fog_board *board, mask_listing *listing) {
    if (!listing->words) {
        return;
    }
    fogline_unlist_mask(board, listing);
    board->link_count -= listing->link_capacity;
    fogline_release(board->allocator, listing->words, 1,
                    listing_size(listing->word_capacity, listing->link_capacity));
    *listing = (mask_listing){0};
}
