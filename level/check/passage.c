#include "check/passage.h"

/* A line must reach open ground between these distances from the narrows, in units of max_gap.
 * Anything shorter may lie in a pocket, and the longest passes through a thick wall. */
#define SHORTEST_REACH 1.5
#define LONGEST_REACH 12

typedef struct probe {
    const survey *survey;
    narrows narrows;
    float y;
} probe;

static fogline_vec3 raised(const probe *probe, spot at) {
    return (fogline_vec3){(float)at.x, probe->y, (float)at.z};
}

static double free_run(const probe *probe, spot from, spot direction, double most) {
    fogline_hit hit = {0};
    (void)fogline_sight_cast_ray(probe->survey->world, raised(probe, from),
                                 (fogline_vec3){(float)direction.x, 0, (float)direction.z},
                                 (float)most, NULL, &hit, sizeof hit);
    return hit.distance;
}

/* Open ground is much wider than the narrows, or at least wide enough to be meant. */
static bool is_open_ground(const probe *probe, spot at, spot direction) {
    const double width = probe->narrows.width;
    const double enough = width + fmax(width / 2, probe->survey->max_gap / 2);
    return free_run(probe, at, (spot){-direction.z, direction.x}, 2 * enough) +
               free_run(probe, at, (spot){direction.z, -direction.x}, 2 * enough) >=
           enough;
}

static bool reach_open_ground(const probe *probe, spot direction, fogline_vec3 *end) {
    const double unit = probe->survey->max_gap;
    const double run = free_run(probe, probe->narrows.middle, direction, 2 * LONGEST_REACH * unit);
    for (int step = 1; step * SHORTEST_REACH <= LONGEST_REACH; step++) {
        const double reach = step * SHORTEST_REACH * unit;
        const spot at = spot_along(probe->narrows.middle, direction, reach);
        if (reach >= run) {
            return false;
        }
        if (is_open_ground(probe, at, direction)) {
            *end = raised(probe, at);
            return true;
        }
    }
    return false;
}

static bool is_clear(const probe *probe, fogline_vec3 from, fogline_vec3 to) {
    bool clear = false;
    return fogline_sight_clear(probe->survey->world, from, to, NULL, &clear) == FOGLINE_OK && clear;
}

/* The direction through the narrows that leans toward one side by the tangent `slant`. */
static spot slanted(narrows narrows, double slant, double way) {
    const spot askew =
        spot_along((spot){-narrows.across.z, narrows.across.x}, narrows.across, slant);
    const double scale = way / sqrt(1 + slant * slant);
    return (spot){askew.x * scale, askew.z * scale};
}

bool fogline_find_passage(const survey *survey, narrows narrows, fogline_vec3 *from,
                          fogline_vec3 *to) {
    static const double slants[] = {0,     0.02, -0.02, 0.08, -0.08, 0.2, -0.2, 0.4, -0.4, 0.65,
                                    -0.65, 1,    -1,    1.6,  -1.6,  3,   -3,   8,   -8};
    const probe probe = {survey, narrows, fogline_survey_eye(survey, narrows.middle).y};
    if (free_run(&probe, narrows.middle, slanted(narrows, 0, 1), narrows.width) == 0) {
        return false; /* a third blocker fills it */
    }
    /* Beside a curved wall no straight line reaches far on both sides. Then each side must open
     * out along a line of its own, and the proof stops short on the far side. */
    bool opens_ahead = false;
    double longest_overrun = 0;
    for (size_t i = 0; i < sizeof slants / sizeof *slants; i++) {
        const spot ahead = slanted(narrows, slants[i], 1);
        fogline_vec3 back;
        fogline_vec3 front;
        const bool reaches_front = reach_open_ground(&probe, ahead, &front);
        opens_ahead = opens_ahead || reaches_front;
        if (!reach_open_ground(&probe, slanted(narrows, slants[i], -1), &back)) {
            continue;
        }
        const double overrun =
            0.75 * free_run(&probe, narrows.middle, ahead, SHORTEST_REACH * survey->max_gap);
        if (!reaches_front) {
            front = raised(&probe, spot_along(narrows.middle, ahead, overrun));
        }
        if ((reaches_front || overrun > longest_overrun) && is_clear(&probe, back, front)) {
            *from = back;
            *to = front;
            longest_overrun = overrun;
            if (reaches_front) {
                return true;
            }
        }
    }
    return opens_ahead && longest_overrun > 0;
}
