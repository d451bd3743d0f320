/* Many lines from one eye, sorted by angle, a line in each lane. */

enum {
    SECTORS = 64,
    FAN_STRIDE = FAN_SIZE + MAX_LANES
};

/* The sorted lines form a ring: the first block is repeated after the last line. */
typedef struct sorted_fan {
    const fogline_world *world;
    const fan *targets;
    fogline_vec3 eye;
    float longest;
    uint64_t blocked; /* by place in the ring */

    float forward_x[FAN_STRIDE], forward_z[FAN_STRIDE], length[FAN_STRIDE], y[FAN_STRIDE];
    uint8_t target[FAN_SIZE];
    uint8_t sector_start[2 * SECTORS + 2]; /* the place of each one's first line, twice round */
} sorted_fan;

static ALWAYS_INLINE wide_vec2 offsets_of_targets(const fan *targets, fogline_vec3 eye,
                                                  uint32_t i) {
    return v_sub(v_load(targets->x + i, targets->z + i), v_splat(eye.x, eye.z));
}

/* There are at least MAX_LANES targets. */
static void sort_fan(sorted_fan *sorted) {
    const fan *targets = sorted->targets;
    const uint32_t count = targets->count;
    int32_t sector[FAN_SIZE];
    for (uint32_t i = 0; i < count; i += LANES) {
        const wide turns = v_rough_turns(offsets_of_targets(targets, sorted->eye, i));
        w_store_whole(sector + i,
                      w_clamp(w_mul(turns, w_splat(SECTORS)), w_splat(0), w_splat(SECTORS - 1)));
    }
    uint8_t counts[SECTORS] = {0};
    uint8_t rank[FAN_SIZE];
    for (uint32_t i = 0; i < count; i++) {
        rank[i] = counts[sector[i]]++;
    }
    /* Eight running totals at a time, a byte each. */
    const uint64_t ones = 0x0101010101010101U;
    uint64_t before = 0;
    sorted->sector_start[0] = 0;
    for (size_t s = 0; s < SECTORS; s += 8) {
        const uint64_t totals = load_bytes(counts + s) * ones + before * ones;
        store_bytes(sorted->sector_start + 1 + s, totals);
        store_bytes(sorted->sector_start + 1 + s + SECTORS, totals + count * ones);
        before = totals >> 56;
    }
    sorted->sector_start[2 * SECTORS + 1] = (uint8_t)(2 * count);

    for (uint32_t i = 0; i < count; i++) {
        const uint32_t at = (uint32_t)sorted->sector_start[sector[i]] + rank[i];
        sorted->forward_x[at] = targets->x[i];
        sorted->forward_z[at] = targets->z[i];
        sorted->y[at] = targets->y[i];
        sorted->target[at] = (uint8_t)i;
    }
    w_store(sorted->forward_x + count, w_load(sorted->forward_x));
    w_store(sorted->forward_z + count, w_load(sorted->forward_z));
    w_store(sorted->y + count, w_load(sorted->y));
    for (uint32_t i = 0; i < count; i += LANES) {
        const wide_vec2 offset = v_sub(v_load(sorted->forward_x + i, sorted->forward_z + i),
                                       v_splat(sorted->eye.x, sorted->eye.z));
        const wide length = v_length(offset);
        const wide_vec2 forward = v_scale(offset, w_div(w_splat(1), w_max(length, w_splat(TINY))));
        v_store(sorted->forward_x + i, sorted->forward_z + i,
                v_select(w_less(w_splat(SHORTEST_LINE), length), forward, v_splat(1, 0)));
        w_store(sorted->length + i, length);
    }
    w_store(sorted->forward_x + count, w_load(sorted->forward_x));
    w_store(sorted->forward_z + count, w_load(sorted->forward_z));
    w_store(sorted->length + count, w_load(sorted->length));
}

/* The sectors that each of a batch's solids covers. */
typedef struct fan_arcs {
    int32_t first[BATCH_STRIDE], last[BATCH_STRIDE];
} fan_arcs;

static ALWAYS_INLINE void store_sectors(fan_arcs *arcs, uint32_t i, wide_arc arc) {
    w_store_whole(arcs->first + i, w_mul(arc.first, w_splat(SECTORS)));
    w_store_whole(arcs->last + i, w_mul(arc.last, w_splat(SECTORS)));
}

/* Places in the ring, counted on into a second lap. */
typedef struct ring_walk {
    uint32_t place, end, count;
} ring_walk;

static ALWAYS_INLINE ring_walk walk_of_arc(const sorted_fan *sorted, const fan_arcs *arcs,
                                           uint32_t i) {
    return (ring_walk){sorted->sector_start[arcs->first[i]],
                       sorted->sector_start[arcs->last[i] + 1], sorted->targets->count};
}

static ALWAYS_INLINE uint32_t ring_place(ring_walk walk) {
    return walk.place - (walk.place < walk.count ? 0 : walk.count);
}

/* A block's lanes as places in the ring, with some bits to spare past its end. */
static ALWAYS_INLINE uint64_t ring_bits(ring_walk walk, wide_mask mask) {
    const uint64_t lanes = w_lanes(mask);
    return lanes << ring_place(walk) | lanes >> 1 >> (walk.count - 1 - ring_place(walk));
}

typedef struct fan_solids {
    float sum_x[BATCH_STRIDE], sum_z[BATCH_STRIDE]; /* of the ends, from the eye */
    float edge_x[BATCH_STRIDE], edge_z[BATCH_STRIDE];
    float inner_width[BATCH_STRIDE], outer_width[BATCH_STRIDE];
    fan_arcs arcs;
} fan_solids;

static ALWAYS_INLINE void place_fan_solids(const sorted_fan *sorted, const solid_batch *batch,
                                           fan_solids *solids) {
    for (uint32_t i = 0; i < batch->count; i += LANES) {
        const wide_ends ends = ends_from(batch, i, on_ground(sorted->eye));
        const wide width = w_load(batch->fields[FIELD_WIDTH] + i);
        const wide padded = w_add(w_abs(width), w_splat(2 * sorted->world->padding));
        const wide size =
            w_add(w_add(ends.to_p, ends.to_q), w_add(padded, w_splat(sorted->longest + 1)));
        const wide slack = w_mul(size, w_splat(2 * ROUNDING));
        const wide radius = w_mul(w_add(padded, slack), w_splat(0.5F));
        v_store(solids->sum_x + i, solids->sum_z + i, v_add(ends.p, ends.q));
        v_store(solids->edge_x + i, solids->edge_z + i, v_sub(ends.q, ends.p));
        const wide y = w_splat(sorted->eye.y);
        const wide_mask spans_eye = spans_heights(w_load(batch->fields[FIELD_MIN_Y] + i),
                                                  w_load(batch->fields[FIELD_MAX_Y] + i), y, y);
        w_store(solids->inner_width + i,
                w_select(spans_eye, w_sub(width, w_add(slack, w_splat(END_MARGIN))), w_splat(0)));
        w_store(solids->outer_width + i, w_add(padded, slack));
        store_sectors(&solids->arcs, i,
                      arc_of(ends, radius, w_at_most(v_segment_distance(ends.p, ends.q), radius)));
    }
}

static ALWAYS_INLINE wide_verdict judge_lines(const sorted_fan *sorted, const solid_batch *batch,
                                              const fan_solids *solids, uint32_t s, uint32_t at) {
    const wide length = w_load(sorted->length + at);
    const wide_line lines = {v_load(sorted->forward_x + at, sorted->forward_z + at), length};
    const wide_pair pair = pair_up(&lines, v_splat(solids->sum_x[s], solids->sum_z[s]),
                                   v_splat(solids->edge_x[s], solids->edge_z[s]));
    const wide y = w_load(sorted->y + at);
    const wide_mask spans = spans_heights(w_splat(batch->fields[FIELD_MIN_Y][s].number),
                                          w_splat(batch->fields[FIELD_MAX_Y][s].number), y, y);
    const wide outer_width = w_splat(solids->outer_width[s]);
    return (wide_verdict){
        w_and(spans, pair_surely_meets(&pair, w_splat(solids->inner_width[s]))),
        w_and(pair_is_near(&pair, outer_width), pair_may_cross(&pair, outer_width))};
}

static void block_fan(void *context, const solid_batch *batch) {
    sorted_fan *sorted = context;
    fan_solids solids;
    place_fan_solids(sorted, batch, &solids);

    uint64_t blocked = sorted->blocked;
    uint64_t doubts[BATCH_STRIDE];
    for (uint32_t s = 0; s < batch->count; s++) {
        ring_walk walk = walk_of_arc(sorted, &solids.arcs, s);
        uint64_t possible = 0;
        do {
            const wide_verdict verdict = judge_lines(sorted, batch, &solids, s, ring_place(walk));
            blocked |= ring_bits(walk, verdict.sure);
            possible |= ring_bits(walk, verdict.possible);
            walk.place += LANES;
        } while (walk.place < walk.end);
        doubts[s] = possible;
    }

    const index_run run = run_of_batch(batch);
    blocked |= ~low_bits((int)sorted->targets->count);
    for (uint32_t s = 0; s < batch->count; s++) {
        for (uint64_t lines = doubts[s] & ~blocked; lines; lines &= lines - 1) {
            const int at = lowest_bit(lines);
            const fogline_vec3 target = fan_target(sorted->targets, sorted->target[at]);
            blocked |= (uint64_t)blocks_exactly(sorted->world, sorted->eye, target, &run, s) << at;
        }
    }
    sorted->blocked = blocked;
}

/* Returns the bits by target rather than by place. */
static ALWAYS_INLINE uint64_t unsort_bits(const sorted_fan *sorted, uint64_t places) {
    uint64_t targets = 0;
    for (places &= low_bits((int)sorted->targets->count); places; places &= places - 1) {
        targets |= (uint64_t)1 << sorted->target[lowest_bit(places)];
    }
    return targets;
}

/* The box around the eye and the targets, and the longest line. */
typedef struct fan_extent {
    fogline_rect area;
    float low_y, high_y;
    float longest;
} fan_extent;

static ALWAYS_INLINE fan_extent extent_of_fan(const fan *targets, fogline_vec3 eye) {
    wide_vec2 low = v_splat(eye.x, eye.z);
    wide_vec2 high = low;
    wide low_y = w_splat(eye.y);
    wide high_y = low_y;
    wide longest = w_splat(0);
    for (uint32_t next = 0; next < targets->count; next += LANES) {
        /* The last block steps back, to stay among the targets. */
        const uint32_t i = next + LANES <= targets->count ? next : targets->count - LANES;
        const wide_vec2 at = v_load(targets->x + i, targets->z + i);
        const wide_vec2 offset = offsets_of_targets(targets, eye, i);
        low = (wide_vec2){w_min(low.x, at.x), w_min(low.z, at.z)};
        high = (wide_vec2){w_max(high.x, at.x), w_max(high.z, at.z)};
        low_y = w_min(low_y, w_load(targets->y + i));
        high_y = w_max(high_y, w_load(targets->y + i));
        longest = w_max(longest, v_dot(offset, offset));
    }
    return (fan_extent){{w_least(low.x), w_least(low.z), w_greatest(high.x), w_greatest(high.z)},
                        w_least(low_y),
                        w_greatest(high_y),
                        sqrtf(w_greatest(longest))};
}

/* Sorting pays while the gathering reads fewer entries for each line than this. */
enum {
    ENTRIES_PER_LINE = 8
};

static ALWAYS_INLINE void begin_fan(sorted_fan *sorted, const fogline_world *world,
                                    fogline_vec3 eye, const fan *targets,
                                    const fan_extent *extent) {
    sorted->world = world;
    sorted->targets = targets;
    sorted->eye = eye;
    sorted->longest = extent->longest;
    sorted->blocked = 0;
    sort_fan(sorted);
}

static fan_verdict fan_meets_obstacles(const fogline_world *world, const line_filter *filter,
                                       fogline_vec3 eye, const fan *targets) {
    const fan_extent extent = extent_of_fan(targets, eye);
    const fogline_rect area = padded_area(extent.area, world->padding);
    if (!fogline_index_is_sparse(&world->index, area, (size_t)targets->count * ENTRIES_PER_LINE)) {
        return (fan_verdict){0, UINT64_MAX};
    }
    sorted_fan sorted;
    begin_fan(&sorted, world, eye, targets, &extent);
    const float reach = vertical_reach(world->padding, extent.low_y, extent.high_y);
    const nearby_search search = {
        .filter = filter,
        .eye = on_ground(eye),
        .reach = extent.longest + world->padding,
        .area = area,
        .below = extent.low_y - reach,
        .above = extent.high_y + reach,
        .consume = block_fan,
        .context = &sorted,
    };
    gather_nearby(&world->index, &search);
    return (fan_verdict){unsort_bits(&sorted, sorted.blocked), 0};
}
