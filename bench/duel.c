#include "duel.h"

#include "fogline/level.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_to_scene(scene *to, fogline_vec2 a, fogline_vec2 b, float radius) {
    if ((to->count & (to->count - 1)) == 0) {
        to->obstacles = realloc(to->obstacles, (2 * to->count + 1) * sizeof *to->obstacles);
    }
    if (!to->obstacles) {
        bench_fail("out of memory");
    }
    to->obstacles[to->count++] = (scene_obstacle){a, b, radius};
}

static bool is_opaque(const fogline_level_blocker *layer, int32_t column, int32_t row) {
    const fogline_cell_rect cells = layer->layout->cells;
    return column >= 0 && row >= 0 && column < cells.columns && row < cells.rows &&
           layer->opaque[row * cells.columns + column];
}

static fogline_vec2 corner_of(const fogline_layout *layout, int32_t column, int32_t row) {
    return (fogline_vec2){layout->origin.x +
                              (float)(layout->cells.column + column) * layout->cell_size,
                          layout->origin.z + (float)(layout->cells.row + row) * layout->cell_size};
}

/* The faces between open and opaque tiles on one grid line, joined into as few as can be. */
static void add_faces_on_line(scene *to, const fogline_level_blocker *layer, int32_t line,
                              bool along_x) {
    const int32_t length = along_x ? layer->layout->cells.columns : layer->layout->cells.rows;
    for (int32_t i = 0, start = 0; i <= length; i++) {
        const bool is_face = along_x ? is_opaque(layer, i, line) != is_opaque(layer, i, line - 1)
                                     : is_opaque(layer, line, i) != is_opaque(layer, line - 1, i);
        if (!is_face && i > start) {
            add_to_scene(
                to,
                along_x ? corner_of(layer->layout, start, line)
                        : corner_of(layer->layout, line, start),
                along_x ? corner_of(layer->layout, i, line) : corner_of(layer->layout, line, i), 0);
        }
        start = is_face ? start : i + 1;
    }
}

static void add_blocker_to_scene(scene *to, const fogline_level_blocker *blocker) {
    const bool has_plain_squares =
        blocker->layout && blocker->layout->kind <= FOGLINE_LAYOUT_ISOMETRIC;
    if (has_plain_squares) {
        for (int32_t row = 0; row <= blocker->layout->cells.rows; row++) {
            add_faces_on_line(to, blocker, row, true);
        }
        for (int32_t column = 0; column <= blocker->layout->cells.columns; column++) {
            add_faces_on_line(to, blocker, column, false);
        }
        return;
    }
    if (!blocker->points || (blocker->kind == FOGLINE_BLOCKER_WALL && blocker->radius > 0.01F)) {
        bench_fail(
            "Embree is given only cylinders, thin walls, polygons and unstaggered square tiles");
    }
    const size_t edges = blocker->point_count - (blocker->kind == FOGLINE_BLOCKER_WALL);
    for (size_t i = 0; i < edges; i++) {
        add_to_scene(to, blocker->points[i], blocker->points[(i + 1) % blocker->point_count],
                     blocker->radius);
    }
}

static void load_level(duel *into, const char *path) {
    fogline_level *level = NULL;
    fogline_level_error error;
    if (fogline_level_load(path, NULL, &level, &error, sizeof error) != FOGLINE_OK) {
        bench_fail("%s: %s: %s", error.file, error.place, error.cause);
    }
    fogline_level_info info;
    bench_require(fogline_level_get_info(level, &info, sizeof info));
    bench_require(fogline_level_add_to_world(level, into->world, NULL, 0, NULL, 0));
    into->area = info.bounds;
    for (size_t i = 0; i < info.blocker_count; i++) {
        fogline_level_blocker blocker;
        fogline_blocker_options options;
        bench_require(fogline_level_get_blocker(level, i, &blocker, sizeof blocker, &options,
                                                sizeof options));
        if (options.active && options.min_y < FOGLINE_EYE_HEIGHT &&
            options.max_y > FOGLINE_EYE_HEIGHT) {
            add_blocker_to_scene(&into->scene, &blocker);
        }
    }
    fogline_level_destroy(level);
}

typedef struct duel_recipe {
    const char *name;
    size_t count;
    scene_kind kind;
    bool has_long_wall;
} duel_recipe;

static void build_scene(duel *into, const duel_recipe *recipe) {
    into->scene = scene_create(recipe->kind, recipe->count, 1);
    if (recipe->has_long_wall) {
        into->scene.obstacles[0] = (scene_obstacle){{-4000, -3000}, {4000, 3000}, 0};
    }
    into->area = into->scene.area;
    into->is_clustered = recipe->kind == SCENE_CLUSTERED;
    scene_add_to_world(&into->scene, into->world, NULL);
}

static void hold_duel(const bench_run *run, const char *name, const duel_recipe *recipe,
                      void (*fight)(const bench_run *run, duel *duel)) {
    duel duel = {.name = name, .device = embree_device(), .rng = {2}};
    bench_require(fogline_world_create(NULL, &duel.world));
    if (recipe) {
        build_scene(&duel, recipe);
    } else {
        load_level(&duel, run->level);
    }
    duel.peer = embree_scene_of(duel.device, &duel.scene, false);
    fight(run, &duel);
    duel_destroy(&duel);
}

void duel_destroy(duel *duel) {
    rtcReleaseScene(duel->peer);
    rtcReleaseDevice(duel->device);
    scene_destroy(&duel->scene);
    fogline_world_destroy(duel->world);
}

void for_each_duel(const bench_run *run, void (*fight)(const bench_run *run, duel *duel)) {
    static const duel_recipe recipes[] = {
        {"walls-10k", 10000, SCENE_WALLS, false},
        {"cylinders-10k", 10000, SCENE_CYLINDERS, false},
        {"clustered-10k", 10000, SCENE_CLUSTERED, false},
        {"long-wall-10k", 10000, SCENE_WALLS, true},
        {"walls-1m", 1000000, SCENE_WALLS, false},
        {"cylinders-1m", 1000000, SCENE_CYLINDERS, false},
        {"clustered-1m", 1000000, SCENE_CLUSTERED, false},
    };
    for (size_t i = 0; i < sizeof recipes / sizeof *recipes; i++) {
        if (bench_wants(run, recipes[i].name) && (run->large || recipes[i].count < 1000000)) {
            hold_duel(run, recipes[i].name, &recipes[i], fight);
        }
    }
    if (run->level) {
        const char *slash = strrchr(run->level, '/');
        hold_duel(run, slash ? slash + 1 : run->level, NULL, fight);
    }
}

static bool is_clear(const duel *duel, fogline_vec3 from, fogline_vec3 to) {
    bool clear = false;
    bench_require(fogline_sight_clear(duel->world, from, to, NULL, &clear));
    return clear;
}

fogline_vec3 duel_eye(duel *duel) {
    for (int attempt = 0; attempt < 100000; attempt++) {
        fogline_rect area = duel->area;
        if (duel->is_clustered && random_chance(&duel->rng, 0.5F)) {
            const fogline_vec2 near =
                duel->scene.obstacles[random_below(&duel->rng, (uint32_t)duel->scene.count)].a;
            area = (fogline_rect){near.x - 3, near.z - 3, near.x + 3, near.z + 3};
        }
        const fogline_vec2 at = random_point(&duel->rng, area);
        const fogline_vec3 eye = {at.x, FOGLINE_EYE_HEIGHT, at.z};
        if (is_clear(duel, eye, (fogline_vec3){eye.x, eye.y + 0.01F, eye.z})) {
            return eye;
        }
    }
    bench_fail("%s has no open ground", duel->name);
}

fogline_vec3 duel_target(duel *duel, fogline_vec3 eye) {
    const fogline_vec2 direction = random_direction(&duel->rng);
    const float length = random_between(&duel->rng, 0, LONGEST_QUERY);
    return (fogline_vec3){eye.x + direction.x * length, eye.y, eye.z + direction.z * length};
}

void duel_set_padded(duel *duel, bool padded) {
    fogline_world_options defaults;
    fogline_world_options_init(&defaults, sizeof defaults);
    bench_require(fogline_world_set_padding(duel->world, padded ? defaults.padding : 0));
}

void duel_check_line(const duel *duel, fogline_vec3 from, fogline_vec3 to, bool own_answer,
                     bool peer_answer) {
    const float nudges[] = {0.0015F, -0.0015F, 0.005F, -0.005F};
    for (int i = 0; i < 16 && own_answer != peer_answer; i++) {
        const float x = nudges[i % 4];
        const float z = nudges[i / 4];
        const fogline_vec3 a = {from.x + x, from.y, from.z + z};
        const fogline_vec3 b = {to.x + x, to.y, to.z + z};
        if (is_clear(duel, a, b) != own_answer ||
            embree_is_clear(duel->peer, a, b) != peer_answer) {
            return;
        }
    }
    if (own_answer != peer_answer) {
        bench_fail("%s: Embree disagrees on (%g, %g) to (%g, %g)", duel->name, from.x, from.z, to.x,
                   to.z);
    }
}

typedef struct form_job {
    void (*work)(void *context, ray_form form);
    void *context;
    ray_form form;
} form_job;

static void run_form(void *context) {
    const form_job *job = context;
    job->work(job->context, job->form);
}

void duel_time_forms(const bench_run *run, const duel *duel, const char *unit, size_t units,
                     bench_job own, void (*peer)(void *context, ray_form form)) {
    form_job forms[FORM_COUNT];
    bench_job jobs[FORM_COUNT];
    double times[FORM_COUNT];
    for (int form = 0; form < FORM_COUNT; form++) {
        forms[form] = (form_job){peer, own.context, ray_forms[form]};
        jobs[form] = (bench_job){run_form, &forms[form]};
    }
    bench_time(jobs, FORM_COUNT, SECONDS_PER_SCENE / 2, times);
    int best = 0;
    for (int form = 1; form < FORM_COUNT; form++) {
        best = times[form] < times[best] ? form : best;
    }
    bench_time((bench_job[]){own, jobs[best]}, 2, SECONDS_PER_SCENE, times);
    bench_report(run, duel->name, unit, times[0] / (double)units, ray_forms[best].name,
                 times[1] / (double)units);
}
