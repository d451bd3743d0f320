#include "grid/footprint.h"

#include "base/memory.h"

static size_t footprint_size(size_t words, size_t links) {
    return words * sizeof(uint64_t) + links * sizeof(uint32_t);
}

static uint32_t *links_of(const footprint *print) {
    return (uint32_t *)(print->words + print->word_capacity);
}

/* The most chunks that a run of cells can touch. */
static size_t most_chunks(int32_t cells) {
    return (size_t)(cells + 2 * CHUNK_SIDE - 2) / CHUNK_SIDE;
}

fogline_status fogline_footprint_reserve(fog_board *board, footprint *print,
                                         fogline_cell_rect largest) {
    size_t words = words_for_block(largest);
    size_t links = most_chunks(largest.columns) * most_chunks(largest.rows);
    if (words <= print->word_capacity && links <= print->link_capacity) {
        return FOGLINE_OK;
    }
    words = words > print->word_capacity ? words : print->word_capacity;
    links = links > print->link_capacity ? links : print->link_capacity;
    uint64_t *memory = fogline_allocate(board->allocator, 1, footprint_size(words, links));
    if (!memory) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    fogline_footprint_free(board, print);
    board->link_count += links;
    *print = (footprint){.words = memory,
                         .word_capacity = (uint32_t)words,
                         .link_capacity = (uint32_t)links,
                         .range = -1};
    return FOGLINE_OK;
}

void fogline_footprint_unlist(fog_board *board, footprint *print) {
    if (!print->listed) {
        return;
    }
    const fogline_cell_rect chunks = chunks_under(board, print->listed_cells);
    const uint32_t *link = links_of(print);
    for (int32_t y = chunks.row; y < chunks.row + chunks.rows; y++) {
        for (int32_t x = chunks.column; x < chunks.column + chunks.columns; x++, link++) {
            const uint32_t chunk = chunk_at(board, x, y);
            mark_part_stale(board, board->watchers[print->team], chunk,
                            part_in_chunk(board, print->listed_cells, x, y));
            fogline_remove_entry(&board->lists, &board->teams[print->team].heads[chunk].masks,
                                 *link);
        }
    }
    print->listed = false;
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

void fogline_footprint_list(fog_board *board, footprint *print, uint32_t team,
                            const cell_mask *mask) {
    const fogline_cell_rect cells = block_around_mask(mask);
    const fogline_cell_rect old_chunks = chunks_under(board, print->listed_cells);
    const fogline_cell_rect chunks = chunks_under(board, cells);
    if (team != print->team || memcmp(&old_chunks, &chunks, sizeof chunks) != 0) {
        fogline_footprint_unlist(board, print);
    }
    const fogline_cell_rect stale = print->listed ? join_cells(print->listed_cells, cells) : cells;
    const fogline_cell_rect map = board->map.layout.cells;
    uint32_t *link = links_of(print);
    for (int32_t y = chunks.row; y < chunks.row + chunks.rows; y++) {
        for (int32_t x = chunks.column; x < chunks.column + chunks.columns; x++, link++) {
            const uint32_t chunk = chunk_at(board, x, y);
            if (!print->listed) {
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
    print->listed = true;
    print->team = (uint8_t)team;
    print->listed_cells = cells;
}

void fogline_footprint_free(fog_board *board, footprint *print) {
    if (!print->words) {
        return;
    }
    fogline_footprint_unlist(board, print);
    board->link_count -= print->link_capacity;
    fogline_release(board->allocator, print->words, 1,
                    footprint_size(print->word_capacity, print->link_capacity));
    *print = (footprint){0};
}
