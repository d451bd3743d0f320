#include "grid/screen_cells.h"

#include "base/memory.h"
#include "base/status.h"

#include <float.h>

enum {
    SCREEN_BLOCK = 4
};

static bool has_area(fogline_screen_rect rect) {
    return rect.left < rect.right && rect.top < rect.bottom;
}

/* Both have area, or `a` is the box around nothing. */
static bool screen_rects_overlap(fogline_screen_rect a, fogline_screen_rect b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

fogline_status fogline_check_screen_rect(fogline_screen_rect rect) {
    TRY(check_vec2((fogline_vec2){rect.left, rect.top}));
    TRY(check_vec2((fogline_vec2){rect.right, rect.bottom}));
    return rect.left <= rect.right && rect.top <= rect.bottom ? FOGLINE_OK : FOGLINE_ERROR_ARGUMENT;
}

/* ---- One rectangle for all ----------------------------------------------------------------- */

static void find_projection(screen_cells *screen, const field_map *map) {
    /* With both origins at zero, the three centres come back without rounding. */
    fogline_layout layout = map->layout;
    layout.origin = (fogline_vec2){0, 0};
    layout.screen_origin = (fogline_screen_point){0, 0};
    const lattice lattice = fogline_lattice_of(&layout);
    const site sites[] = {{0, 0}, {1, 0}, {0, 1}};
    fogline_screen_point centres[3];
    for (int i = 0; i < 3; i++) {
        centres[i] = fogline_layout_ground_to_screen(&layout, site_to_ground(&lattice, sites[i]));
    }
    screen->x = (double)centres[0].x + map->layout.screen_origin.x;
    screen->y = (double)centres[0].y + map->layout.screen_origin.y;
    screen->x_per_u = (double)centres[1].x - centres[0].x;
    screen->y_per_u = (double)centres[1].y - centres[0].y;
    screen->x_per_v = (double)centres[2].x - centres[0].x;
    screen->y_per_v = (double)centres[2].y - centres[0].y;
}

static fogline_screen_rect tile_rect_at(const screen_cells *screen, site at) {
    const double x = screen->x + at.u * screen->x_per_u + at.v * screen->x_per_v;
    const double y = screen->y + at.u * screen->y_per_u + at.v * screen->y_per_v;
    const fogline_screen_rect tile = screen->tile_rect;
    return (fogline_screen_rect){(float)(x + tile.left), (float)(y + tile.top),
                                 (float)(x + tile.right), (float)(y + tile.bottom)};
}

static int32_t index_within(double index, int32_t first, int32_t count) {
    return floor_to_int(clamp_double(index, first, first + count - 1));
}

/* The cells whose centres are near enough on the screen, and a few more. */
static fogline_cell_rect cells_near(const screen_cells *screen, const field_map *map,
                                    fogline_screen_rect rect) {
    const fogline_screen_rect tile = screen->tile_rect;
    const double determinant =
        screen->x_per_u * screen->y_per_v - screen->x_per_v * screen->y_per_u;
    const fogline_cell_rect all = map->sites;
    fogline_cell_rect sites = {0};
    for (int corner = 0; corner < 4; corner++) {
        const double x =
            (corner & 1 ? (double)rect.right - tile.left : (double)rect.left - tile.right) -
            screen->x;
        const double y =
            (corner & 2 ? (double)rect.bottom - tile.top : (double)rect.top - tile.bottom) -
            screen->y;
        const double u = (x * screen->y_per_v - y * screen->x_per_v) / determinant;
        const double v = (y * screen->x_per_u - x * screen->y_per_u) / determinant;
        sites = join_cells(sites, (fogline_cell_rect){index_within(u, all.column, all.columns),
                                                      index_within(v, all.row, all.rows), 2, 2});
    }
    return shared_cells(map->layout.cells, fogline_cells_of_sites(&map->lattice, sites));
}

static void visit_tiles(const screen_cells *screen, const field_map *map, fogline_screen_rect rect,
                        cell_visitor *visit, void *context) {
    const fogline_cell_rect cells = cells_near(screen, map, rect);
    for (int32_t row = cells.row; row < cells.row + cells.rows; row++) {
        for (int32_t column = cells.column; column < cells.column + cells.columns; column++) {
            const site at = fogline_site_of_cell(&map->lattice, (fogline_cell){column, row});
            const fogline_screen_rect tile = tile_rect_at(screen, at);
            if (has_area(tile) && screen_rects_overlap(tile, rect)) {
                visit(context, column, row);
            }
        }
    }
}

/* ---- The game's own rectangles ------------------------------------------------------------- */

static const fogline_screen_rect box_around_nothing = {FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX};

static fogline_screen_rect *rect_at(const screen_cells *screen, int level, int32_t x, int32_t y) {
    const screen_level *at = &screen->levels[level];
    return screen->rects + at->first + (size_t)y * (size_t)at->columns + x;
}

static void plan_levels(screen_cells *screen, int32_t columns, int32_t rows) {
    for (;;) {
        screen->levels[screen->level_count++] = (screen_level){columns, rows, screen->rect_count};
        screen->rect_count += (size_t)columns * (size_t)rows;
        if (columns == 1 && rows == 1) {
            return;
        }
        columns = (columns + SCREEN_BLOCK - 1) / SCREEN_BLOCK;
        rows = (rows + SCREEN_BLOCK - 1) / SCREEN_BLOCK;
    }
}

static void box_level(const screen_cells *screen, int level) {
    for (int32_t y = 0; y < screen->levels[level].rows; y++) {
        for (int32_t x = 0; x < screen->levels[level].columns; x++) {
            const fogline_screen_rect rect = *rect_at(screen, level, x, y);
            fogline_screen_rect *box =
                rect_at(screen, level + 1, x / SCREEN_BLOCK, y / SCREEN_BLOCK);
            *box = (fogline_screen_rect){
                min_float(box->left, rect.left), min_float(box->top, rect.top),
                max_float(box->right, rect.right), max_float(box->bottom, rect.bottom)};
        }
    }
}

static fogline_status index_rects(screen_cells *screen, const fogline_allocator *allocator,
                                  fogline_cell_rect cells, const fogline_screen_rect *given) {
    const size_t count = count_cells(cells);
    for (size_t i = 0; i < count; i++) {
        TRY(fogline_check_screen_rect(given[i]));
    }
    plan_levels(screen, cells.columns, cells.rows);
    screen->rects = fogline_allocate(allocator, screen->rect_count, sizeof *screen->rects);
    if (!screen->rects) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < screen->rect_count; i++) {
        screen->rects[i] = i < count && has_area(given[i]) ? given[i] : box_around_nothing;
    }
    for (int level = 0; level + 1 < screen->level_count; level++) {
        box_level(screen, level);
    }
    return FOGLINE_OK;
}

typedef struct screen_search {
    const screen_cells *screen;
    fogline_screen_rect rect;
    fogline_cell first;
    cell_visitor *visit;
    void *context;
} screen_search;

static void search_box(const screen_search *search, int level, int32_t x, int32_t y) {
    if (!screen_rects_overlap(*rect_at(search->screen, level, x, y), search->rect)) {
        return;
    }
    if (level == 0) {
        search->visit(search->context, search->first.column + x, search->first.row + y);
        return;
    }
    const screen_level *below = &search->screen->levels[level - 1];
    const int32_t stop_x = min_int((x + 1) * SCREEN_BLOCK, below->columns);
    const int32_t stop_y = min_int((y + 1) * SCREEN_BLOCK, below->rows);
    for (int32_t inner_y = y * SCREEN_BLOCK; inner_y < stop_y; inner_y++) {
        for (int32_t inner_x = x * SCREEN_BLOCK; inner_x < stop_x; inner_x++) {
            search_box(search, level - 1, inner_x, inner_y);
        }
    }
}

/* ---- Either -------------------------------------------------------------------------------- */

fogline_status fogline_screen_cells_init(screen_cells *screen, const fogline_allocator *allocator,
                                         const field_map *map, const fogline_map_options *options) {
    const fogline_layout *layout = &map->layout;
    fogline_screen_rect tile = options->tile_rect;
    TRY(fogline_check_screen_rect(tile));
    if (tile.left == 0 && tile.top == 0 && tile.right == 0 && tile.bottom == 0) {
        tile = (fogline_screen_rect){-layout->tile_width / 2, -layout->tile_height / 2,
                                     layout->tile_width / 2, layout->tile_height / 2};
    }
    *screen = (screen_cells){.tile_rect = tile};
    if (options->cell_rects) {
        return index_rects(screen, allocator, layout->cells, options->cell_rects);
    }
    find_projection(screen, map);
    return FOGLINE_OK;
}

void fogline_screen_cells_free(screen_cells *screen, const fogline_allocator *allocator) {
    fogline_release(allocator, screen->rects, screen->rect_count, sizeof *screen->rects);
}

void fogline_visit_overlapped(const screen_cells *screen, const field_map *map,
                              fogline_screen_rect rect, cell_visitor *visit, void *context) {
    if (!has_area(rect)) {
        return;
    }
    if (!screen->rects) {
        visit_tiles(screen, map, rect, visit, context);
        return;
    }
    const fogline_cell first = {map->layout.cells.column, map->layout.cells.row};
    const screen_search search = {screen, rect, first, visit, context};
    search_box(&search, screen->level_count - 1, 0, 0);
}

static void grow_block(void *context, int32_t column, int32_t row) {
    fogline_cell_rect *block = context;
    *block = join_cells(*block, (fogline_cell_rect){column, row, 1, 1});
}

fogline_cell_rect fogline_overlapped_block(const screen_cells *screen, const field_map *map,
                                           fogline_screen_rect rect) {
    fogline_cell_rect block = {0};
    fogline_visit_overlapped(screen, map, rect, grow_block, &block);
    return block;
}

static void mark_overlapped(void *mask, int32_t column, int32_t row) {
    add_to_mask(mask, column, row);
}

cell_mask fogline_overlapped_mask(const screen_cells *screen, const field_map *map,
                                  fogline_screen_rect rect, uint64_t *words) {
    cell_mask mask = mask_over(fogline_overlapped_block(screen, map, rect), words);
    clear_mask(&mask);
    fogline_visit_overlapped(screen, map, rect, mark_overlapped, &mask);
    return mask;
}
