/* Many lines from one eye, sorted by angle, a line in each lane. */

enum {
    SECTORS = 64
};

typedef struct sorted_fan {
    const fogline_world *world;
    const fan *targets;
    fogline_vec3 eye;
    float longest;
    uint64_t blocked; /* by sorted position, and set past the last */

    float forward_x[FAN_SIZE], forward_z[FAN_SIZE], length[FAN_SIZE], y[FAN_SIZE];
    uint8_t target[FAN_SIZE];
    /* The position of each sector's first line. It goes round twice, and so do the positions, which
     * start again after a whole number of blocks. */
    uint8_t sector_start[2 * SECTORS + 2];
    uint32_t block_count;
} sorted_fan;

static void sort_fan(sorted_fan *sorted) {
    const fan *targets = sorted->targets;
    float forward_x[FAN_SIZE];
    float forward_z[FAN_SIZE];
    float length[FAN_SIZE];
    int32_t sector[FAN_SIZE];
    const wide_vec2 eye = v_splat(sorted->eye.x, sorted->eye.z);
    for (uint32_t i = 0; i < targets->count; i += LANES) {
        const wide_vec2 offset = v_sub(v_load(targets->x + i, targets->z + i), eye);
        const wide distance = v_length(offset);
        const wide_mask has_direction = w_less(w_splat(SHORTEST_LINE), distance);
        const wide_vec2 forward =
            v_scale(offset, w_div(w_splat(1), w_max(distance, w_splat(TINY))));
        v_store(forward_x + i, forward_z + i, v_select(has_direction, forward, v_splat(1, 0)));
        w_store(length + i, distance);
        const wide turns = w_mul(v_rough_turns(offset), w_splat(SECTORS));
        w_store_whole(sector + i, w_clamp(turns, w_splat(0), w_splat(SECTORS - 1)));
    }

    uint8_t counts[SECTORS] = {0};
    uint8_t rank[FAN_SIZE];
    for (uint32_t i = 0; i < targets->count; i++) {
        rank[i] = counts[sector[i]]++;
    }
    sorted->block_count = (targets->count + LANES - 1) / LANES;
    const uint32_t lap = sorted->block_count * LANES;
    uint32_t start = 0;
    for (uint32_t s = 0; s < SECTORS; s++) {
        sorted->sector_start[s] = (uint8_t)start;
        sorted->sector_start[s + SECTORS] = (uint8_t)(start + lap);
        start += counts[s];
    }
    memset(sorted->sector_start + (size_t)2 * SECTORS, (int)(start + lap), 2);

    float *const columns[] = {sorted->forward_x, sorted->forward_z, sorted->length, sorted->y};
    for (size_t column = 0; column < 4; column++) {
        w_store(columns[column] + lap - LANES, w_splat(0));
    }
    for (uint32_t i = 0; i < targets->count; i++) {
        const uint32_t at = (uint32_t)sorted->sector_start[sector[i]] + rank[i];
        sorted->forward_x[at] = forward_x[i];
        sorted->forward_z[at] = forward_z[i];
        sorted->length[at] = length[i];
        sorted->y[at] = targets->y[i];
        sorted->target[at] = (uint8_t)i;
    }
    sorted->blocked = ~low_bits((int)targets->count);
}

typedef struct fan_solids {
    float px[BATCH_STRIDE], pz[BATCH_STRIDE], qx[BATCH_STRIDE], qz[BATCH_STRIDE];
    float slack[BATCH_STRIDE];
    int32_t first_sector[BATCH_STRIDE], last_sector[BATCH_STRIDE];
} fan_solids;

static ALWAYS_INLINE void place_fan_solids(const sorted_fan *sorted, const solid_batch *batch,
                                           fan_solids *solids) {
    for (uint32_t i = 0; i < batch->count; i += LANES) {
        const wide_ends ends = ends_from(batch, i, on_ground(sorted->eye));
        const wide padded =
            w_add(w_load(batch->fields[FIELD_RADIUS] + i), w_splat(sorted->world->padding));
        const wide size = w_add(w_add(v_length(ends.p), v_length(ends.q)), padded);
        const wide slack = w_mul(w_add(size, w_splat(sorted->longest + 1)), w_splat(ROUNDING));
        const wide radius = w_add(padded, slack);
        const wide_arc arc =
            arc_of(ends, radius, w_at_most(v_segment_distance(ends.p, ends.q), radius));
        v_store(solids->px + i, solids->pz + i, ends.p);
        v_store(solids->qx + i, solids->qz + i, ends.q);
        w_store(solids->slack + i, slack);
        w_store_whole(solids->first_sector + i, w_mul(arc.first, w_splat(SECTORS)));
        w_store_whole(solids->last_sector + i, w_mul(arc.last, w_splat(SECTORS)));
    }
}

static ALWAYS_INLINE line_verdicts judge_lines(const sorted_fan *sorted, const solid_batch *batch,
                                               const fan_solids *solids, uint32_t s, uint32_t at) {
    const wide_vec2 forward = v_load(sorted->forward_x + at, sorted->forward_z + at);
    const wide_pair pair = {
        .p = in_line_frame(forward, v_splat(solids->px[s], solids->pz[s])),
        .q = in_line_frame(forward, v_splat(solids->qx[s], solids->qz[s])),
        .radius = w_splat(batch->fields[FIELD_RADIUS][s].number),
        .length = w_load(sorted->length + at),
        .padding = w_splat(sorted->world->padding),
        .slack = w_splat(solids->slack[s]),
    };
    const wide low_y = w_min(w_load(sorted->y + at), w_splat(sorted->eye.y));
    const wide high_y = w_max(w_load(sorted->y + at), w_splat(sorted->eye.y));
    const wide_mask spans = w_and(w_at_most(w_splat(batch->fields[FIELD_MIN_Y][s].number), low_y),
                                  w_at_most(high_y, w_splat(batch->fields[FIELD_MAX_Y][s].number)));
    const bool is_polygon = batch->fields[FIELD_OWNER][s].bits & POLYGON_FLAG;
    return (line_verdicts){is_polygon ? 0 : w_lanes(w_and(spans, pair_surely_meets(&pair))),
                           w_lanes(w_and_not(pair_is_near(&pair), pair_is_apart(&pair)))};
}

static void block_fan(void *context, const solid_batch *batch) {
    sorted_fan *sorted = context;
    fan_solids solids;
    place_fan_solids(sorted, batch, &solids);

    uint64_t blocked = sorted->blocked;
    uint64_t doubts[BATCH_STRIDE];
    const uint32_t lap = sorted->block_count * LANES;
    for (uint32_t s = 0; s < batch->count; s++) {
        const uint32_t end = sorted->sector_start[solids.last_sector[s] + 1];
        uint64_t possible = 0;
        for (uint32_t position = sorted->sector_start[solids.first_sector[s]] / LANES * LANES;
             position < end; position += LANES) {
            const uint32_t at = position < lap ? position : position - lap;
            const line_verdicts verdicts = judge_lines(sorted, batch, &solids, s, at);
            blocked |= (uint64_t)verdicts.sure << at;
            possible |= (uint64_t)verdicts.possible << at;
        }
        doubts[s] = possible;
    }

    const index_run run = run_of_batch(batch);
    for (uint32_t s = 0; s < batch->count; s++) {
        for (uint64_t lines = doubts[s] & ~blocked; lines; lines &= lines - 1) {
            const int at = lowest_bit(lines);
            const fogline_vec3 target = fan_target(sorted->targets, sorted->target[at]);
            blocked |= (uint64_t)blocks_exactly(sorted->world, &sorted->eye, &target, &run, s)
                       << at;
        }
    }
    sorted->blocked = blocked;
}

/* Gathering pays while it reads fewer entries for each line than this. */
enum {
    ENTRIES_PER_LINE = 6
};

static uint64_t fan_meets_obstacles(const fogline_world *world, const line_filter *filter,
                                    fogline_vec3 eye, const fan *targets) {
    fogline_rect area = rect_around(on_ground(eye), 0);
    float low_y = eye.y;
    float high_y = eye.y;
    float longest = 0;
    for (uint32_t i = 0; i < targets->count; i++) {
        const fogline_vec3 target = fan_target(targets, i);
        area = join_rects(area, rect_around(on_ground(target), 0));
        low_y = min_float(low_y, target.y);
        high_y = max_float(high_y, target.y);
        longest = max_float(longest, ground_length(target.x - eye.x, target.z - eye.z));
    }
    area = padded_area(area, world->padding);

    uint64_t blocked = 0;
    if (!fogline_index_is_sparse(&world->index, area, targets->count * ENTRIES_PER_LINE)) {
        for (uint32_t i = 0; i < targets->count; i++) {
            const fogline_vec3 target = fan_target(targets, i);
            blocked |= (uint64_t)fogline_line_meets_obstacle(world, filter, &eye, &target) << i;
        }
        return blocked;
    }

    sorted_fan sorted;
    sorted.world = world;
    sorted.targets = targets;
    sorted.eye = eye;
    sorted.longest = longest;
    sort_fan(&sorted);
    const float reach = vertical_reach(world->padding, low_y, high_y);
    const nearby_search search = {filter,    on_ground(eye), longest + world->padding,
                                  area,      low_y - reach,  high_y + reach,
                                  block_fan, &sorted};
    gather_nearby(&world->index, &search);
    for (uint32_t at = 0; at < targets->count; at++) {
        blocked |= (sorted.blocked >> at & 1) << sorted.target[at];
    }
    return blocked;
}
