#include "fogline/layout.h"

#include "base/lattice.h"
#include "base/maths.h"
#include "base/sized.h"
#include "base/status.h"

static const fogline_layout default_layout = {
    .size = sizeof(fogline_layout),
    .cell_size = 1,
    .tile_width = 1,
    .tile_height = 1,
    .hex_side = -1,
};

void fogline_layout_init(fogline_layout *layout, size_t size) {
    init_sized(layout, size, &default_layout, sizeof default_layout);
}

static fogline_layout whole_layout(const fogline_layout *given) {
    fogline_layout layout = default_layout;
    (void)read_sized(&layout, sizeof layout, given);
    return layout;
}

/* The screen is an affine picture of the ground: centre + (u * along_u + v * along_v), for the
 * lattice point (u, v). */
typedef struct projection {
    double x, y;
    double x_per_u, y_per_u;
    double x_per_v, y_per_v;
} projection;

static projection hexagon_projection(const fogline_layout *layout, const lattice *lattice) {
    const double along = lattice->by_columns ? layout->tile_height : layout->tile_width;
    const double across = lattice->by_columns ? layout->tile_width : layout->tile_height;
    const double side = layout->hex_side < 0 ? across / 2 : layout->hex_side;
    const double first = (1 + lattice->even) * along / 2;
    const double per_v = (across + side) / 6;
    if (lattice->by_columns) {
        return (projection){across / 2, first, 0, along / 2, per_v, 0};
    }
    return (projection){first, across / 2, along / 2, 0, 0, per_v};
}

static projection projection_of(const fogline_layout *layout, const lattice *lattice) {
    const double width = layout->tile_width;
    const double height = layout->tile_height;
    projection result = {0, 0, width / 4, height / 4, -width / 4, height / 4};
    if (layout->kind == FOGLINE_LAYOUT_ORTHOGONAL) {
        result =
            (projection){0, 0, width / 2, layout->skew.y / 2.0, layout->skew.x / 2.0, height / 2};
    } else if (lattice->hexagonal) {
        result = hexagon_projection(layout, lattice);
    } else if (lattice->staggered) {
        result.x = width / 2 * (1 + (lattice->even && !lattice->by_columns));
        result.y = height / 2 * (lattice->even && lattice->by_columns);
    }
    result.x += layout->screen_origin.x;
    result.y += layout->screen_origin.y;
    return result;
}

static double determinant_of(const projection *p) {
    return p->x_per_u * p->y_per_v - p->x_per_v * p->y_per_u;
}

static fogline_status check_cells(fogline_cell_rect cells) {
    if (cells.columns < 1 || cells.rows < 1) {
        return FOGLINE_ERROR_ARGUMENT;
    }
    const bool fits = max_int(cells.columns, cells.rows) <= FOGLINE_MAX_LAYOUT_SIDE &&
                      min_int(cells.column, cells.row) >= -FOGLINE_MAX_CELL_INDEX &&
                      cells.column <= FOGLINE_MAX_CELL_INDEX - cells.columns &&
                      cells.row <= FOGLINE_MAX_CELL_INDEX - cells.rows;
    return fits ? FOGLINE_OK : FOGLINE_ERROR_LIMIT;
}

fogline_status fogline_read_layout(const fogline_layout *given, fogline_layout *layout) {
    if (!given) {
        return FOGLINE_ERROR_NULL;
    }
    *layout = default_layout;
    TRY(read_sized(layout, sizeof *layout, given));
    const float numbers[] = {layout->origin.x,       layout->origin.z,    layout->cell_size,
                             layout->tile_width,     layout->tile_height, layout->hex_side,
                             layout->skew.x,         layout->skew.y,      layout->screen_origin.x,
                             layout->screen_origin.y};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        TRY(check_coordinate(numbers[i]));
    }
    if ((unsigned)layout->kind > FOGLINE_LAYOUT_HEXAGONAL ||
        (unsigned)layout->stagger > FOGLINE_STAGGER_EVEN_COLUMNS ||
        layout->cell_size < FOGLINE_MIN_CELL_SIZE || layout->tile_width <= 0 ||
        layout->tile_height <= 0) {
        return FOGLINE_ERROR_ARGUMENT;
    }
    TRY(check_cells(layout->cells));

    const lattice lattice = fogline_lattice_of(layout);
    const projection screen = projection_of(layout, &lattice);
    if (determinant_of(&screen) == 0) {
        return FOGLINE_ERROR_ARGUMENT;
    }
    const fogline_rect bounds = fogline_bounds_of_cells(&lattice, layout->cells);
    TRY(check_vec2((fogline_vec2){bounds.min_x, bounds.min_z}));
    return check_vec2((fogline_vec2){bounds.max_x, bounds.max_z});
}

fogline_status fogline_layout_validate(const fogline_layout *layout) {
    fogline_layout whole;
    return fogline_read_layout(layout, &whole);
}

static lattice lattice_of_given(const fogline_layout *given) {
    const fogline_layout layout = whole_layout(given);
    return fogline_lattice_of(&layout);
}

static lattice_point centre_of_cell(const lattice *lattice, fogline_cell cell) {
    const int32_t far = 8 * FOGLINE_MAX_CELL_INDEX;
    cell.column = max_int(-far, min_int(cell.column, far));
    cell.row = max_int(-far, min_int(cell.row, far));
    return site_centre(lattice, fogline_site_of_cell(lattice, cell));
}

fogline_vec2 fogline_layout_cell_to_ground(const fogline_layout *layout, fogline_cell cell) {
    const lattice lattice = lattice_of_given(layout);
    return ground_point_of(&lattice, centre_of_cell(&lattice, cell));
}

fogline_cell fogline_layout_ground_to_cell(const fogline_layout *layout, fogline_vec2 point) {
    const lattice lattice = lattice_of_given(layout);
    const site at = fogline_site_at(&lattice, fogline_lattice_point_of(&lattice, point));
    return fogline_cell_of_site(&lattice, at);
}

fogline_screen_point fogline_layout_ground_to_screen(const fogline_layout *layout,
                                                     fogline_vec2 point) {
    const fogline_layout whole = whole_layout(layout);
    const lattice lattice = fogline_lattice_of(&whole);
    const projection p = projection_of(&whole, &lattice);
    const lattice_point at = fogline_lattice_point_of(&lattice, point);
    return (fogline_screen_point){(float)(p.x + at.u * p.x_per_u + at.v * p.x_per_v),
                                  (float)(p.y + at.u * p.y_per_u + at.v * p.y_per_v)};
}

fogline_vec2 fogline_layout_screen_to_ground(const fogline_layout *layout,
                                             fogline_screen_point point) {
    const fogline_layout whole = whole_layout(layout);
    const lattice lattice = fogline_lattice_of(&whole);
    const projection p = projection_of(&whole, &lattice);
    const double x = point.x - p.x;
    const double y = point.y - p.y;
    const lattice_point at = {(x * p.y_per_v - y * p.x_per_v) / determinant_of(&p),
                              (y * p.x_per_u - x * p.y_per_u) / determinant_of(&p)};
    return ground_point_of(&lattice, at);
}

size_t fogline_layout_cell_corners(const fogline_layout *layout, fogline_cell cell,
                                   fogline_vec2 corners[6]) {
    const lattice lattice = lattice_of_given(layout);
    const lattice_point centre = centre_of_cell(&lattice, cell);
    const lattice_point *offsets = NULL;
    const size_t count = fogline_corner_offsets(&lattice, &offsets);
    for (size_t i = 0; i < count; i++) {
        const lattice_point offset = offsets[swaps_axes(&lattice) ? count - 1 - i : i];
        const lattice_point corner = {centre.u + offset.u, centre.v + offset.v};
        corners[i] = ground_point_of(&lattice, corner);
    }
    return count;
}

fogline_rect fogline_layout_bounds(const fogline_layout *layout) {
    const fogline_layout whole = whole_layout(layout);
    const lattice lattice = fogline_lattice_of(&whole);
    if (check_cells(whole.cells) != FOGLINE_OK) {
        return rect_between(whole.origin, whole.origin);
    }
    return fogline_bounds_of_cells(&lattice, whole.cells);
}
