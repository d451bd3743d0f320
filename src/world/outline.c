#include "world/outline.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

enum {
    SHORTEST_RUN = 16
};

static size_t outline_bytes(uint32_t point_count, uint32_t run_count) {
    return sizeof(outline) + (point_count + 1) * sizeof(fogline_vec2) +
           run_count * sizeof(fogline_rect);
}

outline *fogline_outline_create(const fogline_allocator *allocator, uint32_t point_count) {
    const uint32_t run_length = (uint32_t)max_float(sqrtf((float)point_count), SHORTEST_RUN);
    const uint32_t run_count = (point_count + run_length - 1) / run_length;
    outline *created = fogline_allocate(allocator, 1, outline_bytes(point_count, run_count));
    if (created) {
        created->point_count = point_count;
        created->run_length = run_length;
        created->run_count = run_count;
        created->run_bounds = (fogline_rect *)(created->points + point_count + 1);
    }
    return created;
}

void fogline_outline_destroy(const fogline_allocator *allocator, outline *outline) {
    if (outline) {
        fogline_release(allocator, outline, 1,
                        outline_bytes(outline->point_count, outline->run_count));
    }
}

void fogline_outline_set(outline *outline, const fogline_vec2 *points) {
    memmove(outline->points, points, outline->point_count * sizeof *points);
    outline->points[outline->point_count] = outline->points[0];
    outline->bounds = rect_around_points(outline->points, outline->point_count);
    for (uint32_t run = 0; run < outline->run_count; run++) {
        const uint32_t first = run * outline->run_length;
        outline->run_bounds[run] =
            rect_around_points(outline->points + first, end_of_run(outline, run) - first + 1);
    }
}
