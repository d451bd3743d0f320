/* A trace over the terrain. The ground under it bends only where it crosses a grid line or a
 * cell's diagonal, so testing those places in order is exact. */
#include "sight/trace.h"

/* The trace in corners from the terrain's first. */
typedef struct ground_trace {
    const terrain *terrain;
    double u, v, du, dv;
} ground_trace;

/* The fractions at which a coordinate passes the multiples of a step, within a range. */
typedef struct crossings {
    double next; /* or MISS */
    double line, last_line, step;
    double start, inverse_change;
} crossings;

static ground_trace ground_trace_of(const terrain *terrain, const trace *trace) {
    const fogline_terrain *grid = &terrain->grid;
    return (ground_trace){terrain, ((double)trace->from.x - grid->origin.x) / grid->spacing.x,
                          ((double)trace->from.z - grid->origin.z) / grid->spacing.z,
                          trace->dx / grid->spacing.x, trace->dz / grid->spacing.z};
}

static double ground_at(const ground_trace *ground, double fraction) {
    return terrain_height(ground->terrain, ground->u + fraction * ground->du,
                          ground->v + fraction * ground->dv);
}

static void advance_crossings(crossings *lines) {
    lines->line += lines->step;
    const bool is_past = (lines->line - lines->last_line) * lines->step > 0;
    lines->next = is_past ? MISS : (lines->line - lines->start) * lines->inverse_change;
}

/* Those after `fraction`, on the lines from low to high. */
static crossings crossings_after(double fraction, double start, double change, int32_t step,
                                 int32_t low, int32_t high) {
    if (change == 0) {
        return (crossings){.next = MISS};
    }
    const double steps = clamp_double(start + fraction * change, low - 1, high + 1) / step;
    crossings lines = {
        .line = (double)step * (change > 0 ? floor_to_int(steps) : ceil_to_int(steps)),
        .last_line = change > 0 ? high : low,
        .step = change > 0 ? step : -step,
        .start = start,
        .inverse_change = 1 / change,
    };
    advance_crossings(&lines);
    return lines;
}

/* Three families of lines, merged. */
typedef struct bends {
    crossings families[3];
} bends;

static bends bends_after(const ground_trace *ground, double fraction, int32_t step) {
    const int32_t columns = ground->terrain->grid.columns - 1;
    const int32_t rows = ground->terrain->grid.rows - 1;
    const double diagonal_change = step == 1 ? ground->du - ground->dv : 0;
    return (bends){{
        crossings_after(fraction, ground->u, ground->du, step, 0, columns),
        crossings_after(fraction, ground->v, ground->dv, step, 0, rows),
        crossings_after(fraction, ground->u - ground->v, diagonal_change, step, -rows, columns),
    }};
}

static double next_bend(bends *bends, double limit) {
    crossings *lines = bends->families;
    crossings *first = lines[0].next < lines[1].next ? &lines[0] : &lines[1];
    first = first->next < lines[2].next ? first : &lines[2];
    const double next = first->next;
    if (next >= limit) {
        return limit;
    }
    advance_crossings(first);
    return next;
}

static double peak_at(const ground_trace *ground, double fraction) {
    const terrain *terrain = ground->terrain;
    const double u = (ground->u + fraction * ground->du) / TERRAIN_PATCH;
    const double v = (ground->v + fraction * ground->dv) / TERRAIN_PATCH;
    const int32_t column = (int32_t)clamp_double(u, 0, terrain->patch_columns - 1);
    const int32_t row = (int32_t)clamp_double(v, 0, terrain->patch_rows - 1);
    return terrain->peaks[row * terrain->patch_columns + column];
}

/* Where something that is positive at one fraction and negative at the next passes zero. */
static double zero_between(double before, double gap_before, double after, double gap_after) {
    return before + (after - before) * (gap_before / (gap_before - gap_after));
}

/* So that a target on the ground is seen, though its height was rounded to a float. */
static double ground_tolerance(double y) {
    return END_TOLERANCE + fabs(y) * 0x1p-23;
}

static double sink_in_patch(const ground_trace *ground, double y, double dy, stretch part) {
    bends bends = bends_after(ground, part.first, 1);
    double before = part.first;
    double gap_before = y + before * dy - ground_at(ground, before);
    if (gap_before < 0) {
        return before;
    }
    while (before < part.last) {
        const double after = next_bend(&bends, part.last);
        const double gap = y + after * dy - ground_at(ground, after);
        if (gap < 0) {
            return zero_between(before, gap_before, after, gap);
        }
        before = after;
        gap_before = gap;
    }
    return MISS;
}

double fogline_trace_terrain(const terrain *terrain, const trace *trace) {
    const ground_trace ground = ground_trace_of(terrain, trace);
    const double far_y = trace->is_ray ? 0 : trace->to.y;
    const double y =
        trace->from.y + ground_tolerance(max_double(fabsf(trace->from.y), fabs(far_y)));
    bends patches = bends_after(&ground, 0, TERRAIN_PATCH);
    for (stretch part = {0, 0}; part.last < 1; part.first = part.last) {
        part.last = next_bend(&patches, 1);
        const double lowest = y + min_double(part.first * trace->dy, part.last * trace->dy);
        if (lowest < peak_at(&ground, (part.first + part.last) / 2)) {
            const double hit = sink_in_patch(&ground, y, trace->dy, part);
            if (hit != MISS) {
                return hit;
            }
        }
    }
    return MISS;
}

double fogline_trace_horizon(const terrain *terrain, const trace *ray, double height) {
    const ground_trace ground = ground_trace_of(terrain, ray);
    const double eye = ray->from.y + ground_tolerance(ray->from.y);
    double before = 0;
    double rise_before = ground_at(&ground, 0) - eye;
    if (rise_before > 0 || height < 0) {
        return 0;
    }
    /* Heights are relative to the eye. The horizon is the steepest sight line to the ground so
     * far, as a rise per whole ray; a head that sinks under it is hidden. */
    height += END_TOLERANCE;
    double horizon = -MISS;
    for (bends bends = bends_after(&ground, 0, 1); before < 1;) {
        const double after = next_bend(&bends, 1);
        if (after <= before) {
            continue;
        }
        const double rise = ground_at(&ground, after) - eye;
        const double gap = rise + height - horizon * after;
        if (gap < 0) {
            return zero_between(before, rise_before + height - horizon * before, after, gap);
        }
        horizon = max_double(horizon, rise / after);
        before = after;
        rise_before = rise;
    }
    return MISS;
}
