/* Copies of a grid's state for rollback. Whatever has not changed since the capture is the same in
 * both, so only the rest is copied, either way. */
#include "base/memory.h"
#include "base/status.h"
#include "grid/grid.h"

struct fogline_grid_snapshot {
    const fogline_grid *grid;
    uint64_t map_count; /* the grid's at the capture; 0 before the first */
    uint64_t revision;  /* the board's */
    uint32_t updates_since_scan;

    uint32_t chunk_count;
    chunk_bits *teams[FOGLINE_MAX_TEAMS]; /* NULL for a team that had no cells */

    /* The grid's legs, and after them each sweeping explorer's last waypoint, as a leg's `to`. */
    sweep_leg *legs;
    size_t leg_count, waypoint_count, leg_capacity;
};

fogline_status fogline_grid_snapshot_create(const fogline_grid *grid,
                                            fogline_grid_snapshot **snapshot) {
    if (!grid || !snapshot) {
        return FOGLINE_ERROR_NULL;
    }
    fogline_grid_snapshot *created = fogline_allocate(&grid->world->allocator, 1, sizeof *created);
    if (!created) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    created->grid = grid;
    *snapshot = created;
    return FOGLINE_OK;
}

static void release_copies(const fogline_allocator *allocator, chunk_bits **teams,
                           uint32_t chunk_count) {
    for (uint32_t team = 0; team < FOGLINE_MAX_TEAMS; team++) {
        fogline_release(allocator, teams[team], chunk_count, sizeof(chunk_bits));
        teams[team] = NULL;
    }
}

void fogline_grid_snapshot_destroy(fogline_grid_snapshot *snapshot) {
    if (!snapshot) {
        return;
    }
    const fogline_allocator *allocator = &snapshot->grid->world->allocator;
    release_copies(allocator, snapshot->teams, snapshot->chunk_count);
    fogline_release(allocator, snapshot->legs, snapshot->leg_capacity, sizeof *snapshot->legs);
    fogline_release(allocator, snapshot, 1, sizeof *snapshot);
}

static fogline_status check_snapshot(const fogline_grid *grid,
                                     const fogline_grid_snapshot *snapshot) {
    TRY(check_board(grid));
    if (!snapshot) {
        return FOGLINE_ERROR_NULL;
    }
    return snapshot->grid == grid ? FOGLINE_OK : FOGLINE_ERROR_ARGUMENT;
}

/* A copy of an earlier map cannot be restored, so nothing is lost by freeing it first. */
static fogline_status reserve_snapshot(const fogline_grid *grid, fogline_grid_snapshot *snapshot) {
    const fog_board *board = grid->board;
    if (snapshot->map_count != grid->map_count) {
        release_copies(board->allocator, snapshot->teams, snapshot->chunk_count);
        snapshot->chunk_count = board->chunk_count;
        snapshot->revision = 0;
    }
    for (uint32_t teams = board->teams_with_cells; teams; teams &= teams - 1) {
        chunk_bits **copy = &snapshot->teams[lowest_team(teams)];
        if (!*copy) {
            *copy = fogline_allocate(board->allocator, board->chunk_count, sizeof **copy);
        }
        if (!*copy) {
            return FOGLINE_ERROR_OUT_OF_MEMORY;
        }
    }
    sweep_leg *legs = fogline_grow(board->allocator, snapshot->legs, &snapshot->leg_capacity,
                                   grid->leg_count + grid->sweeper_count, sizeof *legs);
    if (!legs) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    snapshot->legs = legs;
    return FOGLINE_OK;
}

static void capture_ways(const fogline_grid *grid, fogline_grid_snapshot *snapshot) {
    for (size_t i = 0; i < grid->leg_count; i++) {
        snapshot->legs[i] = grid->legs[i];
    }
    size_t count = grid->leg_count;
    for (size_t slot = 0; grid->sweeper_count > 0 && slot < grid->explorer_capacity; slot++) {
        const explorer_slot *explorer = &grid->explorers[slot];
        /* After a teleport that no update has seen yet, the way starts afresh. */
        if (explorer_sweeps(explorer) &&
            explorer->teleport_count == actor_of_explorer(grid, explorer)->teleport_count) {
            snapshot->legs[count++] =
                (sweep_leg){.actor = explorer->actor, .to = explorer->last_waypoint};
        }
    }
    snapshot->leg_count = grid->leg_count;
    snapshot->waypoint_count = count - grid->leg_count;
}

fogline_status fogline_grid_capture(const fogline_grid *grid, fogline_grid_snapshot *snapshot) {
    TRY(check_snapshot(grid, snapshot));
    TRY(reserve_snapshot(grid, snapshot));
    const fog_board *board = grid->board;
    for (uint32_t teams = board->teams_with_cells; teams; teams &= teams - 1) {
        const uint32_t team = lowest_team(teams);
        for (uint32_t chunk = 0;
             fogline_next_changed_chunk(board, team, snapshot->revision, &chunk); chunk++) {
            snapshot->teams[team][chunk] = board->teams[team].bits[chunk];
        }
    }
    capture_ways(grid, snapshot);
    snapshot->map_count = grid->map_count;
    snapshot->revision = board->revision;
    snapshot->updates_since_scan = grid->updates_since_scan;
    return FOGLINE_OK;
}

/* The grid's arrays never shrink, so they have room for what they once held. */
static void restore_ways(fogline_grid *grid, const fogline_grid_snapshot *snapshot) {
    fogline_start_all_ways(grid);
    for (size_t i = 0; i < snapshot->leg_count; i++) {
        grid->legs[grid->leg_count++] = snapshot->legs[i];
    }
    for (size_t i = 0; i < snapshot->waypoint_count; i++) {
        const sweep_leg *leg = &snapshot->legs[snapshot->leg_count + i];
        explorer_slot *explorer = &grid->explorers[id_slot(leg->actor.value)];
        if (explorer->actor.value == leg->actor.value) {
            explorer->last_waypoint = leg->to;
        }
    }
}

fogline_status fogline_grid_restore(fogline_grid *grid, const fogline_grid_snapshot *snapshot) {
    TRY(check_snapshot(grid, snapshot));
    if (snapshot->map_count != grid->map_count) {
        return FOGLINE_ERROR_STATE;
    }
    fog_board *board = grid->board;
    for (uint32_t teams = board->teams_with_cells; teams; teams &= teams - 1) {
        const uint32_t team = lowest_team(teams);
        const chunk_bits *copy = snapshot->teams[team];
        for (uint32_t chunk = 0;
             fogline_next_changed_chunk(board, team, snapshot->revision, &chunk); chunk++) {
            fogline_write_chunk(board, team, chunk, copy ? &copy[chunk] : &fogline_unseen_chunk);
        }
    }
    restore_ways(grid, snapshot);
    grid->updates_since_scan = snapshot->updates_since_scan;
    return FOGLINE_OK;
}
