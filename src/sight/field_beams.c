/* The field among square tiles, row by row away from the eye.
 *
 * Light is a list of beams, each a closed range of slopes. A row is a set of bits, and each run of
 * open tiles in it is a gap that lets part of a beam through. So the work follows the corners that
 * are seen, not the cells.
 *
 * From a cell's centre every slope is a ratio of small whole numbers, and two that are nearly equal
 * are equal. From anywhere else, a centre on the very edge of a beam is left to clear(A, B). */
#include "sight/field_job.h"

/* More than rounding, and less than the least true difference on the largest map. */
#define BEAM_COLUMN_TIE 1e-5
#define BEAM_SLOPE_TIE 1e-10

/* Columns count from the mask's first. */
typedef struct beam_scan {
    const field_job *job;
    const cell_mask *mask;
    double eye_column;

    int32_t v;                /* the row in hand */
    double near;              /* from the eye to its nearer side */
    double per_near, per_far; /* the inverses of that, and of the distance to its further side */
    uint64_t *opaque;
    uint64_t *lit, *lit_before; /* open and visible, in this row and in the last */
} beam_scan;

static void enter_row(beam_scan *scan, int32_t v) {
    const field_job *job = scan->job;
    uint64_t *spare = scan->lit_before;
    scan->lit_before = scan->lit;
    scan->lit = spare;
    scan->v = v;
    for (size_t word = 0; word < scan->mask->row_words; word++) {
        const int32_t u = scan->mask->cells.column + 64 * (int32_t)word;
        uint64_t opaque = 0;
        for (size_t i = 0; i < job->layer_count; i++) {
            const aligned_layer *aligned = &job->layers[i];
            opaque |= opaque_sites(aligned->layer, u + aligned->shift.u, v + aligned->shift.v);
        }
        scan->opaque[word] = opaque;
        scan->lit[word] = 0;
    }
}

/* The first column from `first` whose bit is not that of `skipped`. At or past `stop` if none. */
static inline int32_t skip_run(const uint64_t *row, int32_t first, int32_t stop, uint64_t skipped) {
    for (; first < stop; first += 64) {
        const uint64_t others = get_bits(row, (size_t)first) ^ skipped;
        if (others) {
            return first + lowest_bit(others);
        }
    }
    return stop;
}

/* The next gap within a span. It is empty if there is none. */
static inline column_span next_gap(const uint64_t *opaque, int32_t first, int32_t stop) {
    first = skip_run(opaque, first, stop, UINT64_MAX);
    return (column_span){first, min_int(skip_run(opaque, first, stop, 0), stop)};
}

static inline void light_columns(uint64_t *lit, int32_t first, int32_t stop) {
    for (int32_t from = first & ~63; from < stop; from += 64) {
        lit[from / 64] |= bits_between(first - from, stop - from);
    }
}

static bool column_is_clear(const beam_scan *scan, int32_t column) {
    return fogline_site_is_clear(scan->job, (site){scan->mask->cells.column + column, scan->v});
}

/* Lights the centres of a gap that lie between two slopes. */
static inline void light_centres(const beam_scan *scan, double low, double high, column_span gap) {
    const double left = scan->eye_column - 0.5 + low * (scan->near + 0.5);
    const double right = scan->eye_column - 0.5 + high * (scan->near + 0.5);
    int32_t first = (int32_t)clamp_double(left + (1 - BEAM_COLUMN_TIE), gap.first, gap.stop);
    int32_t stop = (int32_t)clamp_double(right + (1 + BEAM_COLUMN_TIE), gap.first, gap.stop);
    if (!scan->job->centred) {
        first += first < stop && first < left + BEAM_COLUMN_TIE && !column_is_clear(scan, first);
        stop -=
            first < stop && stop - 1 > right - BEAM_COLUMN_TIE && !column_is_clear(scan, stop - 1);
    }
    light_columns(scan->lit, first, stop);
}

/* Writes what is left of a beam after the row from `out` on, and returns the end of that. */
static light_beam *cross_row(const beam_scan *scan, const light_beam *beam, light_beam *out) {
    const double eye = scan->eye_column;
    const double columns = scan->mask->cells.columns;
    const double left = eye + beam->low * scan->near + min_double(beam->low, 0);
    const double right = eye + beam->high * scan->near + max_double(beam->high, 0);
    const int32_t stop = (int32_t)clamp_double(right + (1 + BEAM_COLUMN_TIE), 0, columns);
    column_span gap = {.stop = (int32_t)clamp_double(left - BEAM_COLUMN_TIE, 0, columns)};

    while (gap = next_gap(scan->opaque, gap.stop, stop), gap.first < gap.stop) {
        const double gap_left = gap.first - eye;
        const double gap_right = gap.stop - eye;
        double low = max_double(beam->low, gap_left * scan->per_near);
        double high = min_double(beam->high, gap_right * scan->per_near);
        /* Between two gaps that meet only at a corner, that corner is sealed. */
        const bool sealed = gap.first >= beam->stop || gap.stop <= beam->first;
        if (low > high + BEAM_SLOPE_TIE || (sealed && !scan->job->open_diagonals)) {
            continue;
        }
        light_centres(scan, low, high, gap);
        low = max_double(low, gap_left * scan->per_far);
        high = min_double(high, gap_right * scan->per_far);
        *out = (light_beam){low, high, gap.first, gap.stop};
        out += low <= high + BEAM_SLOPE_TIE;
    }
    return out;
}

static uint64_t part_in_cone(const beam_scan *scan, int32_t from, uint64_t lit) {
    for (uint64_t left = lit; left; left &= left - 1) {
        const int bit = lowest_bit(left);
        if (!site_is_in_cone(scan->job, (site){scan->mask->cells.column + from + bit, scan->v})) {
            lit &= ~((uint64_t)1 << bit);
        }
    }
    return lit;
}

/* Writes the row: what is lit, in range and in the cone, and the walls in range that are one step
 * further from the eye than something visible. Returns whether it has anything open and visible. */
static bool finish_row(const beam_scan *scan) {
    const fogline_cell_rect sites = scan->mask->cells;
    const int32_t words = (int32_t)scan->mask->row_words;
    const int32_t home = scan->job->home.u - sites.column;
    column_span range = fogline_span_in_range(
        scan->job, scan->v, (column_span){sites.column, sites.column + sites.columns});
    range = (column_span){range.first - sites.column, range.stop - sites.column};

    uint64_t any = 0;
    uint64_t *row = mask_row(scan->mask, scan->v);
    for (int32_t i = 0; i < words; i++) {
        row[i] = bits_between(range.first - 64 * i, range.stop - 64 * i);
        scan->lit[i] &= row[i];
        if (!scan->job->eye->cone.all_round) {
            scan->lit[i] = part_in_cone(scan, 64 * i, scan->lit[i]);
        }
        any |= scan->lit[i];
    }
    uint64_t previous = 0;
    for (int32_t i = 0; i < words; i++) {
        const uint64_t seen = scan->lit[i] | scan->lit_before[i];
        const uint64_t next = scan->lit[i + 1] | scan->lit_before[i + 1];
        const uint64_t outward =
            ((seen << 1 | previous >> 63) & bits_between(home + 1 - 64 * i, 64)) |
            ((seen >> 1 | next << 63) & bits_between(0, home - 64 * i));
        row[i] &= scan->lit[i] | (scan->opaque[i] & (outward | scan->lit_before[i]));
        previous = seen;
    }
    return any != 0;
}

/* Lights the eye's own row, and gives the gap that it stands in. */
static column_span start_scan(beam_scan *scan) {
    const int32_t home = scan->job->home.u - scan->mask->cells.column;
    memset(scan->lit, 0, (scan->mask->row_words + 1) * sizeof *scan->lit);
    enter_row(scan, scan->job->home.v);
    column_span gap = {0};
    while (gap.stop <= home) {
        gap = next_gap(scan->opaque, gap.stop, scan->mask->cells.columns);
    }
    light_columns(scan->lit, gap.first, gap.stop);
    return gap;
}

/* Scans from the eye's row in a direction of 1 or -1, and returns the last row that it wrote. */
static int32_t scan_half(beam_scan *scan, int32_t direction) {
    const field_job *job = scan->job;
    const fogline_cell_rect sites = scan->mask->cells;
    const int32_t last = direction > 0 ? sites.row + sites.rows - 1 : sites.row;
    const column_span gap = start_scan(scan);
    bool any_lit = finish_row(scan);

    scan->near = 0.5 - direction * (job->v - job->home.v);
    scan->per_far = 1 / scan->near;
    light_beam *beams = job->scratch->beams;
    light_beam *next_beams = beams + most_beams(sites);
    beams[0] = (light_beam){(gap.first - scan->eye_column) * scan->per_far,
                            (gap.stop - scan->eye_column) * scan->per_far, gap.first, gap.stop};
    const light_beam *end = beams + 1;

    while (scan->v != last && (end > beams || any_lit)) {
        enter_row(scan, scan->v + direction);
        scan->per_near = scan->per_far;
        scan->per_far = 1 / (scan->near + 1);
        light_beam *out = next_beams;
        for (const light_beam *beam = beams; beam < end; beam++) {
            out = cross_row(scan, beam, out);
        }
        any_lit = finish_row(scan);

        light_beam *spare = beams;
        beams = next_beams;
        next_beams = spare;
        end = out;
        scan->near += 1;
    }
    return scan->v;
}

void fogline_trace_beams(const field_job *job, cell_mask *mask) {
    uint64_t *rows = job->scratch->words;
    const size_t length = mask->row_words + 1;
    memset(rows, 0, BEAM_SCRATCH_ROWS * length * sizeof *rows);
    beam_scan scan = {.job = job,
                      .mask = mask,
                      .eye_column = job->u - mask->cells.column + 0.5,
                      .opaque = rows,
                      .lit = rows + length,
                      .lit_before = rows + 2 * length};
    const int32_t first = scan_half(&scan, -1);
    trim_mask(mask, first, scan_half(&scan, 1));
}
