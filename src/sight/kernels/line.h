/* One line against the solids around it, a solid in each lane. */

typedef struct wide_line {
    wide_vec2 from, forward;
    wide_pair pair; /* with the line's own fields set */
    wide low_y, high_y;
    wide below, above; /* the same, padded */
} wide_line;

typedef struct line_verdicts {
    uint32_t sure, possible;
} line_verdicts;

static ALWAYS_INLINE wide load_field(const index_run *run, enum solid_field field, size_t i) {
    return w_load(run->words + field * run->stride + i);
}

static ALWAYS_INLINE line_verdicts judge_solids(const wide_line *line, const line_filter *filter,
                                                const index_run *run, uint32_t i) {
    const wide_vec2 a = {load_field(run, FIELD_AX, i), load_field(run, FIELD_AZ, i)};
    const wide_vec2 b = {load_field(run, FIELD_BX, i), load_field(run, FIELD_BZ, i)};
    wide_pair pair = line->pair;
    pair.p = in_line_frame(line->forward, v_sub(a, line->from));
    pair.q = in_line_frame(line->forward, v_sub(b, line->from));
    pair.radius = load_field(run, FIELD_RADIUS, i);
    wide_mask possible = pair_is_near(&pair);
    const uint32_t lanes = lanes_left(run->count - i);
    if ((w_lanes(possible) & lanes) == 0) {
        return (line_verdicts){0, 0};
    }

    const wide min_y = load_field(run, FIELD_MIN_Y, i);
    const wide max_y = load_field(run, FIELD_MAX_Y, i);
    const wide owner = load_field(run, FIELD_OWNER, i);
    possible = filter_lanes(possible, filter, load_field(run, FIELD_CHANNELS, i), owner);
    possible = w_and(possible, w_and(w_at_most(min_y, line->above), w_at_most(line->below, max_y)));
    const wide_mask spans = w_and(w_at_most(min_y, line->low_y), w_at_most(line->high_y, max_y));
    const wide_mask sure = w_and(w_and(possible, pair_surely_meets(&pair)),
                                 w_and(spans, w_bits_are(owner, POLYGON_FLAG, 0)));
    return (line_verdicts){w_lanes(sure) & lanes,
                           w_lanes(w_and_not(possible, pair_is_apart(&pair))) & lanes};
}

static ALWAYS_INLINE bool run_blocks_line(const fogline_world *world, const line_filter *filter,
                                          const fogline_vec3 *a, const fogline_vec3 *b,
                                          const wide_line *line, index_run run) {
    for (uint32_t i = 0; i < run.count; i += LANES) {
        const line_verdicts verdicts = judge_solids(line, filter, &run, i);
        if (verdicts.sure) {
            return true;
        }
        for (uint32_t lanes = verdicts.possible; lanes; lanes &= lanes - 1) {
            const index_run doubted = run;
            if (blocks_exactly(world, a, b, &doubted, i + (uint32_t)lowest_bit(lanes))) {
                return true;
            }
        }
    }
    return false;
}

static bool line_meets_obstacle(const fogline_world *world, const line_filter *filter,
                                const fogline_vec3 *a, const fogline_vec3 *b,
                                const fogline_rect *area) {
    const float dx = b->x - a->x;
    const float dz = b->z - a->z;
    const float length = ground_length(dx, dz);
    const float low_y = min_float(a->y, b->y);
    const float high_y = max_float(a->y, b->y);
    const float reach = vertical_reach(world->padding, low_y, high_y);
    wide_line line = {
        .from = v_splat(a->x, a->z),
        .forward = length > SHORTEST_LINE ? v_splat(dx / length, dz / length) : v_splat(1, 0),
        .pair = {.length = w_splat(length), .padding = w_splat(world->padding)},
        .low_y = w_splat(low_y),
        .high_y = w_splat(high_y),
        .below = w_splat(low_y - reach),
        .above = w_splat(high_y + reach),
    };
    for (uint32_t levels = grids_near(&world->index, *area); levels; levels &= levels - 1) {
        const index_grid *grid = &world->index.grids[lowest_bit(levels)];
        line.pair.slack = w_splat((length + grid->largest + world->padding) * ROUNDING);
        const index_window window = index_window_of(grid, *area);
        for (index_cursor at = first_run(&window); is_in_window(&window, at);
             at = next_run(&window, at)) {
            if (run_blocks_line(world, filter, a, b, &line, run_at(grid, &window, at))) {
                return true;
            }
        }
    }
    return false;
}
