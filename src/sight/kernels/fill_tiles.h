/* A lookup's rays against a tile layer. Each run of exposed square tiles in a row is a box, which
 * the rays of its arc are tested against. A ray that grazes one is left to the exact test. */

enum {
    MAX_TILE_REACH = 30
}; /* so that a row of the window, with a border, fits a word */

typedef struct tile_fill {
    const ray_fill *fill;
    float half_cell, margin;
    float doubts[RAY_TABLE_SIZE]; /* the nearest graze of each ray */
} tile_fill;

/* The stretch of each ray between two coordinates on one axis, and what a margin adds to it. */
typedef struct wide_slab {
    wide first, last, margin;
} wide_slab;

static ALWAYS_INLINE wide_slab cross_slab(wide direction, float low, float high, float margin) {
    const wide moving =
        w_select(w_less(w_abs(direction), w_splat(1e-12F)), w_splat(1e-12F), direction);
    const wide inverse = w_div(w_splat(1), moving);
    const wide at_low = w_mul(w_splat(low), inverse);
    const wide at_high = w_mul(w_splat(high), inverse);
    return (wide_slab){w_min(at_low, at_high), w_max(at_low, at_high),
                       w_mul(w_splat(margin), w_abs(inverse))};
}

static ALWAYS_INLINE void shorten_by_box(tile_fill *tiles, fogline_rect box, int32_t at) {
    const ray_table *rays = tiles->fill->rays;
    const wide_slab x = cross_slab(w_load(rays->x + at), box.min_x, box.max_x, tiles->margin);
    const wide_slab z = cross_slab(w_load(rays->z + at), box.min_z, box.max_z, tiles->margin);
    const wide zero = w_splat(0);
    const wide inner_first = w_max(w_max(w_add(x.first, x.margin), w_add(z.first, z.margin)), zero);
    const wide outer_first = w_max(w_max(w_sub(x.first, x.margin), w_sub(z.first, z.margin)), zero);
    const wide_mask sure =
        w_less(inner_first, w_min(w_sub(x.last, x.margin), w_sub(z.last, z.margin)));
    const wide_mask possible =
        w_at_most(outer_first, w_min(w_add(x.last, x.margin), w_add(z.last, z.margin)));

    float *distances = tiles->fill->distances + at;
    const wide entry = w_max(w_max(x.first, z.first), zero);
    w_store(distances, w_min(w_select(sure, entry, w_splat(INFINITY)), w_load(distances)));
    const wide doubt = w_select(w_and_not(possible, sure), outer_first, w_splat(INFINITY));
    w_store(tiles->doubts + at, w_min(doubt, w_load(tiles->doubts + at)));
}

/* The batch holds each box as the centres of its first and last cells, from the eye. */
static void fill_boxes(void *context, const solid_batch *batch) {
    tile_fill *tiles = context;
    int32_t first_ray[BATCH_STRIDE];
    int32_t last_ray[BATCH_STRIDE];
    const float half = tiles->half_cell;
    const wide radius = w_splat(1.42F * half);
    for (uint32_t i = 0; i < batch->count; i += LANES) {
        const wide_ends ends = ends_from(batch, i, (fogline_vec2){0, 0});
        const wide gap = w_sub(v_segment_distance(ends.p, ends.q), radius);
        const wide_arc arc = arc_of(ends, radius, w_at_most(gap, w_splat(tiles->margin)));
        store_rays_of_arc(tiles->fill, arc, w_at_most(gap, w_splat(tiles->fill->range)),
                          first_ray + i, last_ray + i);
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        const float z = batch->fields[FIELD_AZ][i].number;
        const fogline_rect box = {batch->fields[FIELD_AX][i].number - half, z - half,
                                  batch->fields[FIELD_BX][i].number + half, z + half};
        for (int32_t at = first_ray[i] & -LANES; at <= last_ray[i]; at += LANES) {
            shorten_by_box(tiles, box, at);
        }
    }
}

static void gather_boxes(tile_fill *tiles, const tile_layer *layer, lattice_point eye, site centre,
                         int32_t reach) {
    solid_batch batch;
    batch.count = 0;
    const int32_t first = centre.u - reach - 1;
    const double step = layer->lattice.step_u;
    for (int32_t v = centre.v - reach; v <= centre.v + reach; v++) {
        const uint64_t row = opaque_sites(layer, first, v);
        /* A tile whose neighbours on the eye's side and on both flanks are opaque is never met. */
        const uint64_t nearer =
            v == centre.v ? 0 : opaque_sites(layer, first, v + (v < centre.v ? 1 : -1));
        const uint64_t exposed =
            row & ~(nearer & row << 1 & row >> 1) & low_bits(2 * reach + 1) << 1;
        const float z = (float)((2.0 * v + 1 - eye.v) * step);
        uint64_t starts = exposed & ~(exposed << 1);
        for (uint64_t ends = exposed & ~(exposed >> 1); ends;
             ends &= ends - 1, starts &= starts - 1) {
            const float low = (float)((2.0 * (first + lowest_bit(starts)) + 1 - eye.u) * step);
            const float high = (float)((2.0 * (first + lowest_bit(ends)) + 1 - eye.u) * step);
            append_solid(&batch, (fogline_vec2){low, z}, (fogline_vec2){high, z}, 0);
            if (batch.count == BATCH_SIZE) {
                flush_batch(&batch, fill_boxes, tiles);
            }
        }
    }
    flush_batch(&batch, fill_boxes, tiles);
}

static ALWAYS_INLINE float height_within(const blocker *owner) {
    const float far = 2 * FOGLINE_MAX_COORDINATE;
    return (max_float(owner->min_y, -far) + min_float(owner->max_y, far)) / 2;
}

static void fill_tiles(const ray_fill *fill, const tile_layer *layer) {
    const blocker *owner = &fill->world->blockers[layer->slot];
    const lattice_point eye = fogline_lattice_point_of(&layer->lattice, on_ground(fill->eye));
    const site centre = fogline_site_at(&layer->lattice, eye);
    const float cell_size = layer->layout.cell_size;
    const float y = fill->ignores_spans ? height_within(owner) : fill->eye.y;
    const bool suits_boxes = !layer->lattice.hexagonal &&
                             fill->range < MAX_TILE_REACH * cell_size && y > owner->min_y &&
                             y < owner->max_y;

    const uint32_t count = fill->rays->count;
    tile_fill tiles;
    tiles.fill = fill;
    tiles.half_cell = cell_size / 2;
    tiles.margin = cell_size * (4 * MAX_TILE_REACH * ROUNDING);
    for (uint32_t i = 0; i < 2 * count + MAX_LANES + 1; i += LANES) {
        w_store(tiles.doubts + i, w_splat(suits_boxes ? INFINITY : 0));
    }
    if (suits_boxes) {
        const int32_t reach = min_int((int32_t)(fill->range / cell_size) + 1, MAX_TILE_REACH);
        gather_boxes(&tiles, layer, eye, centre, reach);
    }
    fold_laps(tiles.doubts, count);
    fold_laps(fill->distances, count);
    for (uint32_t i = 0; i < count; i += LANES) {
        const wide_mask is_doubtful = w_less(w_load(tiles.doubts + i), w_load(fill->distances + i));
        for (uint32_t lanes = w_lanes(is_doubtful) & lanes_left(count - i); lanes;
             lanes &= lanes - 1) {
            const uint32_t ray = i + (uint32_t)lowest_bit(lanes);
            trace trace = trace_of_ray(fill, ray);
            trace.from.y = y;
            shorten_ray(fill, ray,
                        fogline_trace_tiles(fill->world, fill->filter.channels, &trace, layer));
        }
    }
}
