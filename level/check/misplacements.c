/* Walls that are missing or everywhere, and eyes inside them. */
#include "check/survey.h"

/* A larger map is searched for open ground in steps of several cells. */
#define MOST_SAMPLES_ACROSS 2048

static bool has_walls(const survey *survey) {
    for (size_t i = 0; i < survey->info.blocker_count; i++) {
        const fogline_level_blocker blocker = fogline_survey_blocker(survey, i);
        if (fogline_survey_can_block(survey, i) &&
            (blocker.kind != FOGLINE_BLOCKER_TILES || blocker.opaque_count)) {
            return true;
        }
    }
    return false;
}

static bool has_open_cell(const survey *survey) {
    const fogline_layout *layout = survey->info.layout;
    const fogline_cell_rect cells = layout->cells;
    for (int32_t row = 0; row < cells.rows; row += 1 + (cells.rows - 1) / MOST_SAMPLES_ACROSS) {
        for (int32_t column = 0; column < cells.columns;
             column += 1 + (cells.columns - 1) / MOST_SAMPLES_ACROSS) {
            const fogline_cell cell = {cells.column + column, cells.row + row};
            const spot centre = spot_of(fogline_layout_cell_to_ground(layout, cell));
            if (fogline_survey_holder(survey, fogline_survey_eye(survey, centre), NULL) ==
                SIZE_MAX) {
                return true;
            }
        }
    }
    return false;
}

static fogline_status check_start(const survey *survey) {
    const spot start = spot_of(*survey->info.start);
    fogline_problem problem = fogline_problem_at(FOGLINE_PROBLEM_START_IN_WALL, start);
    problem.blocker = fogline_survey_holder(survey, fogline_survey_eye(survey, start), NULL);
    return problem.blocker == SIZE_MAX ? FOGLINE_OK : fogline_check_add(survey->findings, problem);
}

/* One that is out of play may wait anywhere, as a garrison does. The others count in `eyes`. */
static fogline_status check_actor(const survey *survey, size_t index, size_t *eyes) {
    fogline_viewer viewer;
    fogline_actor_options options;
    const fogline_status status = fogline_world_get_actor(
        survey->world, survey->actors[index], &viewer, sizeof viewer, &options, sizeof options);
    if (status != FOGLINE_OK || !options.active) {
        return status;
    }
    ++*eyes;
    fogline_filter filter;
    fogline_filter_init(&filter, sizeof filter);
    filter.channels = viewer.channels;
    filter.ignore[0] = options.body;
    fogline_vec3 eye = viewer.position;
    eye.y += viewer.eye_height;
    fogline_problem problem =
        fogline_problem_at(FOGLINE_PROBLEM_ACTOR_IN_WALL, (spot){eye.x, eye.z});
    problem.actor = index;
    problem.blocker = fogline_survey_holder(survey, eye, &filter);
    return problem.blocker == SIZE_MAX ? FOGLINE_OK : fogline_check_add(survey->findings, problem);
}

fogline_status fogline_find_misplacements(const survey *survey) {
    const fogline_rect bounds = survey->info.bounds;
    const spot middle = {(bounds.min_x + bounds.max_x) / 2, (bounds.min_z + bounds.max_z) / 2};
    if (!has_walls(survey)) {
        return fogline_check_add(survey->findings,
                                 fogline_problem_at(FOGLINE_PROBLEM_NO_WALLS, middle));
    }
    size_t eyes = survey->info.start != NULL;
    const size_t before = survey->findings->count;
    fogline_status status = survey->info.start ? check_start(survey) : FOGLINE_OK;
    for (size_t i = 0; i < survey->info.actor_count && status == FOGLINE_OK; i++) {
        status = check_actor(survey, i, &eyes);
    }
    if (status == FOGLINE_OK && survey->findings->count - before == eyes &&
        !has_open_cell(survey)) {
        status = fogline_check_add(survey->findings,
                                   fogline_problem_at(FOGLINE_PROBLEM_ALL_WALLS, middle));
    }
    return status;
}
