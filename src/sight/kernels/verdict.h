/* Judges lines against solids in floats, with room for rounding. What is neither surely clear nor
 * surely blocked goes to the exact test, so the answers never depend on the instruction set. */

/* A line shorter than this on the ground has no direction, and is within any slack of its start. */
#define SHORTEST_LINE 1e-10F

/* A lane holds one line and one solid, in the line's frame: x is ahead, and z is aside. */
typedef struct wide_pair {
    wide_vec2 p, q; /* the solid's segment */
    wide radius;
    wide length; /* of the line, on the ground */
    wide padding;
    wide slack; /* more than any of these is off by */
} wide_pair;

static ALWAYS_INLINE wide_vec2 in_line_frame(wide_vec2 forward, wide_vec2 point) {
    return (wide_vec2){v_dot(forward, point), v_cross(forward, point)};
}

static ALWAYS_INLINE wide padded_radius(const wide_pair *pair) {
    return w_add(pair->radius, w_add(pair->padding, pair->slack));
}

/* Whether the solid reaches the box around the line. */
static ALWAYS_INLINE wide_mask pair_is_near(const wide_pair *pair) {
    const wide_vec2 p = pair->p;
    const wide_vec2 q = pair->q;
    const wide aside = w_max(w_min(p.z, q.z), w_negate(w_max(p.z, q.z)));
    const wide ahead = w_max(w_sub(w_min(p.x, q.x), pair->length), w_negate(w_max(p.x, q.x)));
    return w_at_most(w_max(aside, ahead), padded_radius(pair));
}

/* Whether the whole line stays on one side of the solid. */
static ALWAYS_INLINE wide_mask pair_is_apart(const wide_pair *pair) {
    const wide_vec2 edge = v_sub(pair->q, pair->p);
    const wide start = v_cross(pair->p, edge);
    const wide end = w_sub(start, w_mul(pair->length, edge.z));
    const wide gap = w_max(w_min(start, end), w_negate(w_max(start, end)));
    return w_less(w_mul(padded_radius(pair), w_add(w_abs(edge.x), w_abs(edge.z))), gap);
}

/* Whether the footprint surely meets the tested part of the line. It takes the segment's point
 * that is nearest to the endless line, and asks if that is well within the radius of it. */
static ALWAYS_INLINE wide_mask pair_surely_meets(const wide_pair *pair) {
    const wide_vec2 p = pair->p;
    const wide_vec2 q = pair->q;
    const wide_vec2 edge = v_sub(q, p);
    const wide divisor = w_select(w_less(w_splat(TINY), w_abs(edge.z)), edge.z, w_splat(1));
    const wide along = w_clamp(w_div(w_negate(p.z), divisor), w_splat(0), w_splat(1));
    const wide_vec2 nearest = v_add(p, v_scale(edge, along));

    const wide first = w_add(pair->slack, w_splat((float)END_TOLERANCE));
    const wide last = w_sub(pair->length, first);
    const wide_vec2 miss = {w_sub(nearest.x, w_clamp(nearest.x, first, last)), nearest.z};

    /* The padding counts in full if both ends are twice that far from the solid. */
    const wide end_gap = w_min(w_min(p.x, q.x), w_sub(pair->length, w_max(p.x, q.x)));
    const wide_mask is_padded = w_less(w_add(padded_radius(pair), pair->padding), end_gap);
    const wide radius =
        w_sub(w_add(pair->radius, w_select(is_padded, pair->padding, w_splat(0))), pair->slack);
    return w_and(w_less(v_dot(miss, miss), w_mul(radius, w_abs(radius))), w_less(first, last));
}

/* The lanes whose solids the filter admits. */
static ALWAYS_INLINE wide_mask filter_lanes(wide_mask lanes, const line_filter *filter,
                                            wide channels, wide owner) {
    lanes = w_and_not(lanes, w_bits_are(channels, filter->channels, 0));
    if ((filter->ignore[0] & filter->ignore[1]) == NO_SLOT) {
        return lanes;
    }
    return w_and_not(lanes, w_or(w_bits_are(owner, ~POLYGON_FLAG, filter->ignore[0]),
                                 w_bits_are(owner, ~POLYGON_FLAG, filter->ignore[1])));
}

/* How far above and below a height a padded solid could still matter. */
static ALWAYS_INLINE float vertical_reach(float padding, float low_y, float high_y) {
    return padding + (padding + max_float(-low_y, high_y) + 1) * ROUNDING;
}

static NEVER_INLINE bool blocks_exactly(const fogline_world *world, const fogline_vec3 *a,
                                        const fogline_vec3 *b, const index_run *run, size_t i) {
    const solid found = solid_in_run(run, i);
    const trace line = trace_ordered(*a, *b);
    return !same_point(*a, *b) && fogline_trace_solid(world, &line, &found) != MISS;
}
