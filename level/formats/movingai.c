/* Moving AI maps: a short header, then a letter for each cell. The type octile-corner counts
 * corners instead. It has a height digit for each, then a letter for each, which is that of the
 * cell after. */
#include "base/builder.h"
#include "formats/readers.h"

#include <string.h>

typedef struct map_text {
    span rest;
    place at; /* the line last read */
    bool corners;
    uint64_t width, height;
} map_text;

/* The next line that is not blank, without the spaces around it. Empty at the end. */
static span next_line(map_text *map) {
    while (map->rest.at < map->rest.end) {
        span line = {map->rest.at, map->rest.at};
        while (line.end < map->rest.end && *line.end != '\r' && *line.end != '\n') {
            line.end++;
        }
        map->rest.at = line.end;
        (void)fogline_span_take(&map->rest, "\r");
        (void)fogline_span_take(&map->rest, "\n");
        map->at.line++;
        skip_spaces(&line);
        while (line.end > line.at && is_space(line.end[-1])) {
            line.end--;
        }
        if (line.at < line.end) {
            return line;
        }
    }
    return map->rest;
}

static bool read_type(map_text *map) {
    span line = next_line(map);
    (void)fogline_span_take(&line, "type");
    skip_spaces(&line);
    map->corners = fogline_span_is(line, "octile-corner");
    return map->corners || fogline_span_is(line, "octile") ||
           fogline_refuse(&map->at, FOGLINE_ERROR_UNSUPPORTED,
                          "the type \"%.*s\" is neither octile nor octile-corner",
                          (int)(span_size(line) < 40 ? span_size(line) : 40), line.at);
}

static bool read_size(map_text *map) {
    for (span line = next_line(map); !fogline_span_is(line, "map"); line = next_line(map)) {
        const bool is_height = fogline_span_take(&line, "height");
        if (!is_height && !fogline_span_take(&line, "width")) {
            return fogline_malformed(&map->at, "expected \"height N\", \"width N\" or \"map\"");
        }
        skip_spaces(&line);
        if (!fogline_span_take_whole(&line, UINT64_MAX, is_height ? &map->height : &map->width) ||
            line.at < line.end) {
            return fogline_malformed(&map->at, "the %s must be a whole number",
                                     is_height ? "height" : "width");
        }
    }
    return (map->width > 0 && map->height > 0) ||
           fogline_malformed(&map->at, "the header needs a height and a width above 0");
}

/* NULL on failure. */
static const char *next_row(map_text *map, size_t row) {
    const span line = next_line(map);
    if (line.at == line.end) {
        (void)fogline_malformed(&map->at, "the map is cut short: it has %zu of %zu rows", row,
                                (size_t)map->height);
    } else if (span_size(line) != map->width) {
        (void)fogline_malformed(&map->at, "the row has %zu cells, but the header's width is %zu",
                                span_size(line), (size_t)map->width);
    }
    return all_well(map->at.loader) ? line.at : NULL;
}

static bool bad_character(const map_text *map, const char *row, size_t column, const char *wanted) {
    const int shown = row[column] >= ' ' && row[column] <= '~' ? row[column] : '?';
    return fogline_malformed(&map->at, "'%c' at column %zu is not %s", shown, column + 1, wanted);
}

static bool read_heights(map_text *map) {
    loader *loader = map->at.loader;
    const float scale = loader->options.height_scale != 0 ? loader->options.height_scale : 1;
    loader->used_options |= USED_HEIGHT_SCALE;
    fogline_terrain grid;
    fogline_terrain_init(&grid, sizeof grid);
    grid.columns = (int32_t)map->width;
    grid.rows = (int32_t)map->height;
    float *heights = fogline_build_terrain(&map->at, fogline_default_traits(), &grid);
    for (size_t row = 0; heights && row < map->height; row++) {
        const char *digits = next_row(map, row);
        if (!digits) {
            return false;
        }
        for (size_t column = 0; column < map->width; column++) {
            if (!is_digit(digits[column])) {
                return bad_character(map, digits, column, "a height digit");
            }
            *heights++ = (float)(digits[column] - '0') * scale;
        }
    }
    return heights != NULL;
}

static bool read_letters(map_text *map, const fogline_layout *layout) {
    const size_t columns = (size_t)layout->cells.columns;
    uint8_t *opaque = fogline_build_tiles(&map->at, fogline_default_traits(), layout);
    for (size_t row = 0; opaque && row < map->height; row++) {
        const char *letters = next_row(map, row);
        if (!letters) {
            return false;
        }
        for (size_t column = 0; row < (size_t)layout->cells.rows && column < columns; column++) {
            const char letter = to_lower(letters[column]);
            if (!letter || !strchr(".gswb@ot", letter)) {
                return bad_character(map, letters, column, "one of . G S W B @ O T");
            }
            *opaque++ = letter == '@' || letter == 'o' || letter == 't';
        }
    }
    return opaque != NULL;
}

void fogline_read_movingai(const place *file, span text) {
    map_text map = {.rest = text, .at = *file};
    if (!read_type(&map) || !read_size(&map)) {
        return;
    }
    fogline_level *level = file->loader->level;
    level->format = "movingai";
    level->walls_from =
        map.corners ? "the cells @, O and T, and the corners' heights" : "the cells @, O and T";
    const fogline_layout layout =
        fogline_square_layout(map.width - map.corners, map.height - map.corners);
    if (!fogline_build_map(&map.at, &layout) || (map.corners && !read_heights(&map)) ||
        !read_letters(&map, &layout)) {
        return;
    }
    if (span_size(next_line(&map)) > 0) {
        (void)fogline_malformed(&map.at, "the map has more rows than the header's height of %zu",
                                (size_t)map.height);
    }
}
