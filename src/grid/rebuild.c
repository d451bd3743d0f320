/* Makes the stale parts of chunks the union of the masks that are listed there. */
#include "base/tasks.h"
#include "grid/board.h"

/* Fewer than this do not repay a task. */
enum {
    CHUNKS_PER_TASK = 16
};

/* What a set of allies sees of one chunk. Rows count from the chunk's first. */
typedef struct chunk_union {
    fogline_cell corner;
    uint64_t columns;
    int32_t first_row, stop_row;
    uint64_t seen[CHUNK_SIDE];
} chunk_union;

static void add_mask(chunk_union *sum, const cell_mask *mask) {
    const int32_t top = mask->cells.row - sum->corner.row;
    const int32_t left = mask->cells.column - sum->corner.column;
    const int32_t first = max_int(top, sum->first_row);
    const int32_t count = min_int(top + mask->cells.rows, sum->stop_row) - first;
    if (count <= 0 || !(bits_between(left, left + mask->cells.columns) & sum->columns)) {
        return;
    }
    uint64_t *restrict seen = sum->seen + first;
    if (mask->row_words > 1) {
        for (int32_t i = 0; i < count; i++) {
            seen[i] |= mask_bits(mask, sum->corner.column, sum->corner.row + first + i);
        }
        return;
    }
    const uint64_t *restrict words = mask->words + (first - top);
    const int up = max_int(left, 0);
    const int down = max_int(-left, 0);
    for (int32_t i = 0; i < count; i++) {
        seen[i] |= words[i] << up >> down;
    }
}

static void commit_union(const fog_board *board, const chunk_union *sum, chunk_head *head,
                         chunk_bits *bits) {
    const uint64_t columns = sum->columns;
    const uint64_t kept = board->clear_for_good ? UINT64_MAX : ~columns;
    uint64_t changed = 0;
    uint64_t gained = 0;
    for (int32_t row = sum->first_row; row < sum->stop_row; row++) {
        const uint64_t visible = (bits->visible[row] & kept) | (sum->seen[row] & columns);
        changed |= visible ^ bits->visible[row];
        gained |= visible & ~bits->explored[row];
        bits->visible[row] = visible;
    }
    if (changed) {
        head->changed_at = board->revision;
    }
    if (gained) {
        uint64_t count = 0;
        for (int32_t row = sum->first_row; row < sum->stop_row; row++) {
            count += (uint64_t)count_bits(bits->visible[row] & ~bits->explored[row]);
            bits->explored[row] |= bits->visible[row];
        }
        head->explored_count += (uint32_t)count;
    }
}

/* Teams with the same allies see the same, so they share one union. Returns those teams. */
static uint32_t rebuild_alliance(const fog_board *board, uint32_t chunk, uint32_t stale_teams,
                                 chunk_union *sum) {
    const uint32_t allies = board->allies[lowest_team(stale_teams)];
    uint32_t teams = 0;
    uint64_t rows = 0;
    sum->columns = 0;
    for (uint32_t rest = stale_teams & allies; rest; rest &= rest - 1) {
        const uint32_t team = lowest_team(rest);
        if (board->allies[team] == allies) {
            chunk_head *head = &board->teams[team].heads[chunk];
            teams |= team_bit(team);
            rows |= head->stale_rows;
            sum->columns |= head->stale_columns;
            head->stale_rows = head->stale_columns = 0;
        }
    }
    sum->first_row = lowest_bit(rows);
    sum->stop_row = highest_bit(rows) + 1;
    memset(sum->seen, 0, sizeof sum->seen);

    for (uint32_t rest = allies & board->teams_that_explore; rest; rest &= rest - 1) {
        const chunk_head *head = &board->teams[lowest_team(rest)].heads[chunk];
        for (const mask_link *link = head->masks; link; link = link->next) {
            add_mask(sum, link->mask);
        }
    }
    for (uint32_t rest = teams; rest; rest &= rest - 1) {
        const team_cells *cells = &board->teams[lowest_team(rest)];
        commit_union(board, sum, &cells->heads[chunk], &cells->bits[chunk]);
    }
    return teams;
}

typedef struct rebuild_work {
    const fog_board *board;
    uint32_t task_count;
} rebuild_work;

/* A chunk belongs to one task, for all teams. */
static void rebuild_share(void *data, uint32_t task) {
    const rebuild_work *work = data;
    const fog_board *board = work->board;
    const uint64_t total = board->stale_count;
    const uint32_t stop = (uint32_t)(total * (task + 1) / work->task_count);
    for (uint32_t i = (uint32_t)(total * task / work->task_count); i < stop; i++) {
        const uint32_t chunk = board->stale_chunks[i];
        const fogline_cell_rect cells = cells_of_chunk(board, chunk);
        chunk_union sum;
        sum.corner = (fogline_cell){cells.column, cells.row};
        for (uint32_t teams = board->stale_teams[chunk]; teams;) {
            teams &= ~rebuild_alliance(board, chunk, teams, &sum);
        }
    }
}

void fogline_rebuild_stale_chunks(fog_board *board, const fogline_tasks *tasks) {
    if (board->stale_count == 0) {
        return;
    }
    board->revision++;
    const size_t worth = board->stale_count / CHUNKS_PER_TASK + 1;
    const size_t workers = count_workers(tasks);
    rebuild_work work = {board, (uint32_t)(worth < workers ? worth : workers)};
    run_tasks(tasks, rebuild_share, &work, work.task_count);

    for (uint32_t i = 0; i < board->stale_count; i++) {
        const uint32_t chunk = board->stale_chunks[i];
        board->stale_teams[chunk] = 0;
        board->row_changed_at[chunk / (uint32_t)board->chunk_columns] = board->revision;
    }
    board->stale_count = 0;
}
