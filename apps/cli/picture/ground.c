#include "cli/picture/plan.h"
#include "common/complain.h"

#include <math.h>
#include <stdlib.h>

#define LEAST_CELL_PIXELS 9 /* smaller cells are not outlined */
#define GRID_COLOUR 0x39404CU
#define HIGH_GROUND_COLOUR 0x7E9A4AU
#define SHADE_COLOUR 0x2F3A33U

size_t cell_index_at(const fogline_layout *layout, fogline_vec2 point) {
    const fogline_cell cell = fogline_layout_ground_to_cell(layout, point);
    const int64_t column = (int64_t)cell.column - layout->cells.column;
    const int64_t row = (int64_t)cell.row - layout->cells.row;
    if (column < 0 || row < 0 || column >= layout->cells.columns || row >= layout->cells.rows) {
        return SIZE_MAX;
    }
    return (size_t)(row * layout->cells.columns + column);
}

/* Heights at the corners of the map's pixels. */
typedef struct relief {
    float *heights;
    size_t columns, rows; /* of pixels */
    size_t facet;         /* pixels across half a cell of the terrain, and at least 1 */
    float lowest, highest;
    float contour_interval;
    float mean_rise; /* from pixel to pixel, where the ground is not flat */
} relief;

typedef struct slope {
    float height;
    float across, down; /* the rise over one pixel */
} slope;

static slope slope_at(const relief *relief, size_t pixel) {
    const float *upper = &relief->heights[pixel + pixel / relief->columns];
    const float *lower = upper + relief->columns + 1;
    return (slope){(upper[0] + upper[1] + lower[0] + lower[1]) / 4,
                   (upper[1] - upper[0] + lower[1] - lower[0]) / 2,
                   (lower[0] - upper[0] + lower[1] - upper[1]) / 2};
}

/* The rise per pixel toward the bottom right, over a whole cell, which hides the facets. */
static float smooth_rise_at(const relief *relief, size_t pixel) {
    const size_t x = pixel % relief->columns;
    const size_t y = pixel / relief->columns;
    const size_t reach = relief->facet;
    const size_t left = x > reach ? x - reach : 0;
    const size_t top = y > reach ? y - reach : 0;
    const size_t right = x + reach < relief->columns ? x + reach : relief->columns;
    const size_t bottom = y + reach < relief->rows ? y + reach : relief->rows;
    const size_t pitch = relief->columns + 1;
    const float *heights = relief->heights;
    return (heights[y * pitch + right] - heights[y * pitch + left]) / (float)(right - left) +
           (heights[bottom * pitch + x] - heights[top * pitch + x]) / (float)(bottom - top);
}

static relief survey(const picture *picture, const fogline_terrain *terrain) {
    const box map = picture->map;
    relief result = {.columns = (size_t)(map.right - map.left),
                     .rows = (size_t)(map.bottom - map.top),
                     .facet =
                         (size_t)fmin(fmax(round(terrain->spacing.x * picture->scale / 2), 1), 32),
                     .lowest = INFINITY,
                     .highest = -INFINITY};
    float *height = allocate((result.columns + 1) * (result.rows + 1), sizeof *height);
    result.heights = height;
    for (int y = map.top; y <= map.bottom; y++) {
        for (int x = map.left; x <= map.right; x++, height++) {
            *height = stage_ground(picture->stage, picture_ground(picture, (dot){x, y})).y;
            result.lowest = fminf(result.lowest, *height);
            result.highest = fmaxf(result.highest, *height);
        }
    }
    double rises = 0;
    double sloping = 0;
    for (size_t i = 0; i < result.columns * result.rows; i++) {
        const slope slope = slope_at(&result, i);
        const float rise = sqrtf(slope.across * slope.across + slope.down * slope.down);
        rises += rise;
        sloping += rise > 0;
    }
    result.mean_rise = sloping > 0 ? (float)(rises / sloping) : 0;
    return result;
}

/* Each of these gives a pixel's share of one coat of paint. */
typedef float relief_coat(const relief *relief, size_t pixel);

static float height_coat(const relief *relief, size_t pixel) {
    return (slope_at(relief, pixel).height - relief->lowest) / (relief->highest - relief->lowest);
}

/* The light comes from the top left. Slopes count relative to the usual one, so that a lawn and a
 * mountain range both show their form. */
static float light_coat(const relief *relief, size_t pixel) {
    const float toward = smooth_rise_at(relief, pixel) / relief->mean_rise;
    return toward / (2 + fabsf(toward));
}

static float shade_coat(const relief *relief, size_t pixel) {
    return -light_coat(relief, pixel);
}

static float contour_coat(const relief *relief, size_t pixel) {
    const slope slope = slope_at(relief, pixel);
    const float rise = sqrtf(slope.across * slope.across + slope.down * slope.down);
    const float level = roundf(slope.height / relief->contour_interval) * relief->contour_interval;
    return rise > 0 && level > relief->lowest ? 1 - fabsf(slope.height - level) / rise : 0;
}

static void add_coat(picture *picture, const relief *relief, relief_coat *coat) {
    uint8_t *coverage = allocate(relief->columns, relief->rows);
    for (size_t i = 0; i < relief->columns * relief->rows; i++) {
        const float share = coat(relief, i);
        coverage[i] = share > 0 ? (uint8_t)(255 * fminf(share, 1)) : 0;
    }
    canvas_add_bitmap(&picture->canvas, picture->map, coverage);
    free(coverage);
}

static void draw_relief(picture *picture, const fogline_terrain *terrain) {
    relief relief = survey(picture, terrain);
    if (relief.mean_rise > 0) {
        relief.contour_interval = (float)round_step(
            fmax((relief.highest - relief.lowest) / 16, relief.mean_rise * 9 * picture->zoom));
        picture->contour_interval = relief.contour_interval;
        add_coat(picture, &relief, height_coat);
        canvas_paint(&picture->canvas, HIGH_GROUND_COLOUR, 0.3F);
        add_coat(picture, &relief, light_coat);
        canvas_paint(&picture->canvas, HALO_COLOUR, 0.35F);
        add_coat(picture, &relief, shade_coat);
        canvas_paint(&picture->canvas, SHADE_COLOUR, 0.5F);
        add_coat(picture, &relief, contour_coat);
        picture_paint(picture, INK_CONTOUR);
    }
    free(relief.heights);
}

/* A line runs wherever a pixel lies in another cell than its neighbour. */
static void add_cell_outlines(picture *picture, const fogline_layout *layout) {
    const box map = picture->map;
    size_t *above = allocate((size_t)(map.right - map.left), sizeof *above);
    for (int y = map.top; y < map.bottom; y++) {
        for (int x = map.left; x < map.right; x++) {
            const size_t cell = cell_index_at(layout, picture_ground(picture, (dot){x + 1, y + 1}));
            size_t *neighbour = &above[x - map.left];
            if ((y > map.top && *neighbour != cell) || (x > map.left && neighbour[-1] != cell)) {
                canvas_add_box(&picture->canvas, (box){x, y, x + 1, y + 1});
            }
            *neighbour = cell;
        }
    }
    free(above);
}

static bool is_off_map(const void *layout, fogline_vec2 point) {
    return cell_index_at(layout, point) == SIZE_MAX;
}

void draw_ground(picture *picture) {
    canvas *canvas = &picture->canvas;
    const fogline_layout *layout = picture->stage->info.layout;
    for (size_t i = 0; i < picture->stage->info.blocker_count; i++) {
        const fogline_terrain *terrain = stage_blocker(picture->stage, i).terrain;
        if (terrain) {
            draw_relief(picture, terrain);
        }
    }
    if (layout->cell_size * picture->scale >= LEAST_CELL_PIXELS) {
        add_cell_outlines(picture, layout);
        canvas_paint(canvas, GRID_COLOUR, 0.09F);
    }
    picture_add_region(picture, picture->area, is_off_map, layout);
    canvas_paint(canvas, OFF_MAP_COLOUR, 0.42F);
}
