/* Many lines from one eye, a line in each lane.
 *
 * From the eye, a solid hides what lies between its two ends and behind a plane. Each solid scores
 * each line by how deep in that shadow its target is, scaled so that below 0 the line surely misses
 * it and above 1 it surely meets it. The few lines whose best score is in between are traced. */

static ALWAYS_INLINE wide_vec2 offsets_of_targets(const fan *targets, fogline_vec3 eye,
                                                  uint32_t i) {
    return v_sub(v_load(targets->x + i, targets->z + i), v_splat(eye.x, eye.z));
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

typedef struct scored_fan {
    const fogline_world *world;
    fogline_vec2 eye;
    fan_extent extent;
    uint32_t count;
    float x[FAN_SIZE], z[FAN_SIZE]; /* the targets, from the eye */
    float forward_x[FAN_SIZE], forward_z[FAN_SIZE];
    float score[FAN_SIZE];
} scored_fan;

/* A score is the lesser of
 *     min(cross(p, forward), cross(forward, q)) + width    and    dot(normal, target) - front. */
typedef struct fan_shadows {
    float px[BATCH_STRIDE], pz[BATCH_STRIDE], qx[BATCH_STRIDE], qz[BATCH_STRIDE];
    float width[BATCH_STRIDE];
    float normal_x[BATCH_STRIDE], normal_z[BATCH_STRIDE];
    float front[BATCH_STRIDE];
} fan_shadows;

/* A plane that has all of a solid's segment on or behind it, and the eye before it. */
typedef struct wide_plane {
    wide_vec2 normal;
    wide distance;
    wide radius;       /* the solid's, widened for the ends' order where need be */
    wide_mask is_thin; /* the whole segment is on the plane */
} wide_plane;

static ALWAYS_INLINE wide_plane plane_before(wide_ends ends, wide radius) {
    const wide one = w_splat(1);
    const wide_vec2 edge = v_sub(ends.q, ends.p);
    const wide length = v_length(edge);
    const wide per_length = w_div(one, w_max(length, w_splat(SHORTEST_LINE)));
    const wide_vec2 along = v_scale(edge, per_length);
    const wide_vec2 face = {along.z, w_negate(along.x)};
    const wide face_distance = v_dot(face, ends.p);
    const wide_mask shows_face =
        w_and(w_less(radius, face_distance), w_less(w_splat(SHORTEST_LINE), length));

    /* Seen end on, it has the plane through its nearest point. A line may then pass its ends in
     * the other order, by up to the angle that the radius makes there. */
    const wide run = w_clamp(w_negate(v_dot(along, ends.p)), w_splat(0), length);
    const wide_vec2 nearest = v_add(ends.p, v_scale(along, run));
    const wide distance = v_length(nearest);
    const wide per_distance = w_div(one, w_max(distance, radius));
    const wide swing = w_div(length, w_max(w_sub(distance, radius), w_splat(SHORTEST_LINE)));
    const wide_vec2 normal = v_select(shows_face, face, v_scale(nearest, per_distance));
    return (wide_plane){normal, w_min(v_dot(normal, ends.p), v_dot(normal, ends.q)),
                        w_select(shows_face, radius, w_mul(radius, w_add(one, swing))),
                        w_or(shows_face, w_at_most(length, w_splat(0)))};
}

static ALWAYS_INLINE wide sum_of_sizes(wide_vec2 point) {
    return w_add(w_abs(point.x), w_abs(point.z));
}

static ALWAYS_INLINE void cast_shadows(const scored_fan *lines, const solid_batch *batch,
                                       uint32_t i, fan_shadows *shadows) {
    const wide zero = w_splat(0);
    const wide padding = w_splat(lines->world->padding);
    const wide_ends ends = ends_from(batch, i, lines->eye);
    const wide width = w_load(batch->fields[FIELD_WIDTH] + i);
    const wide padded = w_add(w_mul(w_abs(width), w_splat(0.5F)), padding);
    const wide size = w_add(w_add(sum_of_sizes(ends.p), sum_of_sizes(ends.q)),
                            w_add(padded, w_splat(lines->extent.longest + 1)));
    const wide slack = w_mul(size, w_splat(ROUNDING));
    const wide radius = w_add(padded, slack);
    const wide_plane plane = plane_before(ends, radius);

    /* Ends this far from the plane leave the padding whole, and the solid in the tested part. */
    const wide room = w_add(w_add(radius, padding), w_splat((float)END_TOLERANCE));
    wide_mask can_be_sure = w_and(plane.is_thin, w_less(room, plane.distance));
    can_be_sure = w_and(w_and(can_be_sure, w_less(zero, width)),
                        spans_heights(w_load(batch->fields[FIELD_MIN_Y] + i),
                                      w_load(batch->fields[FIELD_MAX_Y] + i),
                                      w_splat(lines->extent.low_y), w_splat(lines->extent.high_y)));

    /* A solid around the eye scores 0 on every line. */
    const wide scale = w_select(w_less(radius, plane.distance), w_splat(0.5F), zero);
    const wide across = w_div(scale, slack);
    const wide deep =
        w_select(can_be_sure, w_div(w_splat(1), w_add(room, radius)), w_div(scale, size));
    v_store(shadows->px + i, shadows->pz + i, v_scale(ends.p, across));
    v_store(shadows->qx + i, shadows->qz + i, v_scale(ends.q, across));
    w_store(shadows->width + i, w_mul(plane.radius, across));
    v_store(shadows->normal_x + i, shadows->normal_z + i, v_scale(plane.normal, deep));
    w_store(shadows->front + i, w_mul(w_sub(plane.distance, radius), deep));
}

static ALWAYS_INLINE wide score_lines(const fan_shadows *shadows, size_t s, wide_vec2 forward,
                                      wide_vec2 target) {
    const wide across = w_min(v_cross(v_splat(shadows->px[s], shadows->pz[s]), forward),
                              v_cross(forward, v_splat(shadows->qx[s], shadows->qz[s])));
    const wide deep = v_dot(v_splat(shadows->normal_x[s], shadows->normal_z[s]), target);
    return w_min(w_add(across, w_splat(shadows->width[s])),
                 w_sub(deep, w_splat(shadows->front[s])));
}

/* Up to three blocks of lines share the loads of each solid. */
static ALWAYS_INLINE void score_blocks(scored_fan *lines, uint32_t first, uint32_t blocks,
                                       const fan_shadows *shadows, size_t solids) {
    wide best[3];
    for (uint32_t b = 0, i = first; b < blocks; b++, i += LANES) {
        best[b] = w_load(lines->score + i);
    }
    for (size_t s = 0; s < solids; s++) {
        for (uint32_t b = 0, i = first; b < blocks; b++, i += LANES) {
            const wide_vec2 forward = v_load(lines->forward_x + i, lines->forward_z + i);
            const wide_vec2 target = v_load(lines->x + i, lines->z + i);
            best[b] = w_max(best[b], score_lines(shadows, s, forward, target));
        }
    }
    for (uint32_t b = 0, i = first; b < blocks; b++, i += LANES) {
        w_store(lines->score + i, best[b]);
    }
}

static void score_fan(void *context, const solid_batch *batch) {
    scored_fan *lines = context;
    fan_shadows shadows;
    for (uint32_t i = 0; i < batch->count; i += LANES) {
        cast_shadows(lines, batch, i, &shadows);
    }
    uint32_t first = 0;
    for (; first + 2 * LANES < lines->count; first += 3 * LANES) {
        score_blocks(lines, first, 3, &shadows, batch->count);
    }
    if (first + LANES < lines->count) {
        score_blocks(lines, first, 2, &shadows, batch->count);
    } else if (first < lines->count) {
        score_blocks(lines, first, 1, &shadows, batch->count);
    }
}

static ALWAYS_INLINE void aim_fan(scored_fan *lines, fogline_vec3 eye, const fan *targets) {
    static const float numbers[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    for (uint32_t i = 0; i < targets->count; i += LANES) {
        const wide_mask used = w_less(w_load(numbers), w_splat((float)(targets->count - i)));
        const wide_vec2 target = v_select(used, offsets_of_targets(targets, eye, i), v_splat(0, 0));
        const wide length = w_max(v_length(target), w_splat(SHORTEST_LINE));
        v_store(lines->x + i, lines->z + i, target);
        v_store(lines->forward_x + i, lines->forward_z + i,
                v_scale(target, w_div(w_splat(1), length)));
        w_store(lines->score + i, w_splat(-1));
    }
    lines->eye = on_ground(eye);
    lines->count = targets->count;
}

/* Only the solids within `depth` have been scored. */
static ALWAYS_INLINE fan_verdict verdict_of_scores(const scored_fan *lines, float depth) {
    const wide covered =
        w_splat(depth < lines->extent.longest ? depth * depth * (1 - ROUNDING) : INFINITY);
    fan_verdict verdict = {0, UINT64_MAX};
    for (uint32_t i = 0; i < lines->count; i += LANES) {
        const wide score = w_load(lines->score + i);
        const wide_vec2 target = v_load(lines->x + i, lines->z + i);
        const wide_mask is_clear =
            w_and(w_less(v_dot(target, target), covered), w_less(score, w_splat(0)));
        verdict.blocked |= (uint64_t)w_lanes(w_less(w_splat(1), score)) << i;
        verdict.in_doubt ^= (uint64_t)w_lanes(is_clear) << i;
    }
    return verdict;
}

/* Scoring pays while the gathering reads no more entries than either of these allows. */
enum {
    ENTRIES_PER_LINE = 12,
    MOST_FAN_ENTRIES = 32 * LANES,
    MOST_FAN_HALVINGS = 2
};

static fan_verdict fan_meets_obstacles(const fogline_world *world, const line_filter *filter,
                                       fogline_vec3 eye, const fan *targets) {
    const fan_extent extent = extent_of_fan(targets, eye);
    fogline_rect area = padded_area(extent.area, world->padding);
    const int32_t limit = min_int((int32_t)targets->count * ENTRIES_PER_LINE, MOST_FAN_ENTRIES);
    /* In a thicket the nearest solids stop most lines, so only those are scored. */
    float depth = extent.longest;
    for (int halvings = 0; !fogline_index_is_sparse(&world->index, area, (size_t)limit);
         halvings++) {
        if (halvings == MOST_FAN_HALVINGS) {
            return (fan_verdict){0, UINT64_MAX};
        }
        depth /= 2;
        area = padded_area(rect_around(on_ground(eye), depth), world->padding);
    }
    scored_fan lines;
    lines.world = world;
    lines.extent = extent;
    aim_fan(&lines, eye, targets);
    const float reach = vertical_reach(world->padding, extent.low_y, extent.high_y);
    const nearby_search search = {
        .filter = filter,
        .eye = on_ground(eye),
        .reach = depth + world->padding,
        .area = area,
        .below = extent.low_y - reach,
        .above = extent.high_y + reach,
        .consume = score_fan,
        .context = &lines,
    };
    gather_nearby(&world->index, &search);
    return verdict_of_scores(&lines, depth);
}
