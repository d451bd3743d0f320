/* Random sequences of calls. The model's ordinary edits are checked against the reference. Between
 * them come calls with hostile values, which must be refused without a trace, or else be accepted,
 * answer consistently, and leave the world as the model has it once they are undone. */
#include "fuzz/fuzz.h"
#include "fuzz/hostile.h"
#include "support/heap.h"
#include "support/reference.h"

enum {
    MAX_STEPS = 96,
    STRAYS = 4,
    ACTORS = 8,
    TARGETS = 12,
    MAX_OUTLINE = 1024,
    MAX_SAVE = 65536
};

typedef struct trial {
    input in;
    model *model;
    fogline_world *world;
    fogline_blocker_id strays[STRAYS]; /* blockers that the model does not know, or stale ids */
    fogline_actor_id actors[ACTORS];   /* null or stale as often as not */
    fogline_grid *grid;
    fogline_grid_view *view;
    fogline_awareness *awareness;
    fogline_overlay *overlay;
    fogline_polygon *polygon;
} trial;

static fogline_blocker_id *draw_stray(trial *t) {
    return &t->strays[draw_byte(&t->in) % STRAYS];
}

static fogline_actor_id *draw_actor(trial *t) {
    return &t->actors[draw_byte(&t->in) % ACTORS];
}

/* ---- Blockers ------------------------------------------------------------------------------ */

static void edit_model(trial *t) {
    for (int i = draw_byte(&t->in) % 8; i >= 0; i--) {
        REQUIRE((draw_flag(&t->in) ? model_edit : model_add)(t->model) == FOGLINE_OK);
    }
}

static void remove_stray(trial *t, fogline_blocker_id id) {
    const fogline_status status = fogline_world_remove_blocker(t->world, id);
    REQUIRE(status == FOGLINE_OK || status == FOGLINE_ERROR_STALE_ID);
    REQUIRE(fogline_world_set_blocker_active(t->world, id, true) == FOGLINE_ERROR_STALE_ID);
}

static fogline_status add_layer(trial *t, const fogline_blocker_options *options,
                                fogline_blocker_id *id) {
    const fogline_layout layout = draw_layout(&t->in);
    uint8_t opaque[MAX_DRAWN_CELLS];
    float heights[MAX_DRAWN_CELLS];
    for (size_t i = 0; i < MAX_DRAWN_CELLS; i++) {
        opaque[i] = random_chance(&t->model->rng, 0.2F);
        heights[i] = random_between(&t->model->rng, -1, 2);
    }
    if (draw_flag(&t->in)) {
        return fogline_world_add_tiles(t->world, &layout, opaque, options, id);
    }
    fogline_terrain terrain;
    fogline_terrain_init(&terrain, sizeof terrain);
    terrain.columns = layout.cells.columns;
    terrain.rows = layout.cells.rows;
    terrain.origin = layout.origin;
    terrain.spacing = (fogline_vec2){layout.tile_width, layout.tile_height};
    draw_into(&t->in, &heights[1]);
    return fogline_world_add_terrain(t->world, &terrain, heights, options, id);
}

static fogline_status edit_stray(trial *t, uint8_t choice, fogline_blocker_id *id) {
    input *in = &t->in;
    fogline_vec2 points[4];
    for (size_t i = 0; i < 4; i++) {
        points[i] = draw_vec2(in);
    }
    const size_t count = draw_byte(in) % 5;
    float radius = 0.25F;
    draw_into(in, &radius);
    fogline_blocker_options options;
    fogline_blocker_options_init(&options, sizeof options);
    draw_into(in, &options.min_y);
    draw_into(in, &options.max_y);
    const uint8_t opaque[MAX_DRAWN_CELLS] = {1, 0, 1};
    const float heights[MAX_DRAWN_CELLS] = {radius};
    switch (choice) {
    case 0:
        return fogline_world_add_cylinder(t->world, points[0], radius, &options, id);
    case 1:
        return fogline_world_add_wall(t->world, points, count, radius, &options, id);
    case 2:
        return fogline_world_add_polygon(t->world, points, count, &options, id);
    case 3:
        return add_layer(t, &options, id);
    case 4:
        return fogline_world_move_obstacle(t->world, *id, points, count, radius);
    case 5:
        return fogline_world_move_layer(t->world, *id, points[0]);
    case 6:
        return fogline_world_set_blocker_options(t->world, *id, &options);
    case 7:
        return fogline_world_set_tiles(t->world, *id, draw_cells(in), opaque);
    case 8:
        return fogline_world_set_heights(t->world, *id, draw_cells(in), heights);
    default:
        return fogline_world_set_padding(t->world, radius);
    }
}

static void edit_with_hostile_values(trial *t) {
    fogline_blocker_id *id = draw_stray(t);
    const uint8_t choice = draw_byte(&t->in) % 10;
    const bool adds = choice <= 3;
    if (adds) {
        remove_stray(t, *id);
    }
    const uint64_t revision = fogline_world_revision(t->world);
    const fogline_blocker_id before = *id;
    if (edit_stray(t, choice, id) != FOGLINE_OK) {
        REQUIRE(fogline_world_revision(t->world) == revision && id->value == before.value);
    } else if (adds) {
        REQUIRE(fogline_world_revision(t->world) > revision && id->value != before.value);
    }
}

/* ---- Sight --------------------------------------------------------------------------------- */

static void compare_with_the_reference(trial *t) {
    model *model = t->model;
    for (size_t i = 0; i < STRAYS; i++) {
        remove_stray(t, t->strays[i]);
    }
    REQUIRE(fogline_world_set_padding(t->world, model->padding) == FOGLINE_OK);
    fogline_world_info info;
    REQUIRE(fogline_world_get_info(t->world, &info, sizeof info) == FOGLINE_OK);
    REQUIRE(info.blocker_count == model->count);
    for (int i = 0; i < 4; i++) {
        const fogline_vec3 from = model_point(model);
        const fogline_vec3 to = model_point(model);
        const reference_line line = reference_line_between(from, to);
        bool clear = false;
        REQUIRE(fogline_sight_clear(t->world, from, to, NULL, &clear) == FOGLINE_OK);
        REQUIRE(reference_allows(model, &line, clear, 1.0 / 4096));
    }
}

static void ask_lines(trial *t) {
    const fogline_viewer viewer = draw_viewer(&t->in);
    fogline_vec3 eye = viewer.position;
    eye.y += viewer.eye_height;
    fogline_vec3 targets[TARGETS];
    for (size_t i = 0; i < TARGETS; i++) {
        targets[i] = i < 3 ? draw_vec3(&t->in) : model_point(t->model);
    }
    fogline_perception many[TARGETS];
    if (fogline_sight_perceive_many(t->world, &viewer, targets, TARGETS, sizeof *targets, many,
                                    sizeof *many) != FOGLINE_OK) {
        return;
    }
    for (size_t i = 0; i < TARGETS; i++) {
        fogline_perception one;
        fogline_hidden_by reason;
        bool back = false;
        REQUIRE(fogline_sight_perceive(t->world, &viewer, targets[i], &one, sizeof one) ==
                FOGLINE_OK);
        REQUIRE(one.line_of_sight_clear == many[i].line_of_sight_clear);
        REQUIRE(one.visible == many[i].visible && one.distance == many[i].distance);
        REQUIRE(fogline_sight_explain(t->world, &viewer, targets[i], &reason, NULL, 0) ==
                FOGLINE_OK);
        REQUIRE(one.visible == (reason == FOGLINE_HIDDEN_BY_NOTHING));
        if (fogline_sight_clear(t->world, targets[i], eye, NULL, &back) == FOGLINE_OK) {
            REQUIRE(back == one.line_of_sight_clear);
        }
    }
}

static void cast_a_ray(trial *t) {
    const fogline_vec3 origin = draw_vec3(&t->in);
    const fogline_vec3 direction = draw_vec3(&t->in);
    const float reach = draw_length(&t->in);
    fogline_hit hit;
    if (fogline_sight_cast_ray(t->world, origin, direction, reach, NULL, &hit, sizeof hit) ==
        FOGLINE_OK) {
        REQUIRE(hit.distance >= 0 && hit.distance <= fmaxf(reach, 0));
    }
}

static void draw_the_overlay(trial *t) {
    const fogline_viewer viewer = draw_viewer(&t->in);
    fogline_overlay_frame frame;
    fogline_overlay_frame_init(&frame, sizeof frame);
    frame.elapsed = draw_length(&t->in);
    draw_into(&t->in, &frame.view_projection[draw_byte(&t->in) % 16]);
    if (fogline_overlay_update(t->overlay, &frame, &viewer, 1, sizeof viewer, NULL) == FOGLINE_OK) {
        const fogline_vec2 point = draw_vec2(&t->in);
        const float opacity = fogline_overlay_opacity(t->overlay, point);
        REQUIRE(isnan(point.x) || isnan(point.z) || (opacity >= 0 && opacity <= 1));
        uint8_t pixels[16];
        REQUIRE(fogline_overlay_rasterise_screen(t->overlay, NULL, 4, 4, pixels) == FOGLINE_OK);
    }
}

static void trace_a_polygon(trial *t) {
    const fogline_viewer viewer = draw_viewer(&t->in);
    fogline_vec2 outline[MAX_OUTLINE];
    size_t count = 0;
    if (fogline_polygon_trace(t->polygon, &viewer, outline, MAX_OUTLINE, &count) == FOGLINE_OK) {
        for (size_t i = 0; i < count; i++) {
            REQUIRE(isfinite(outline[i].x) && isfinite(outline[i].z));
        }
    }
}

static void find_a_field(trial *t) {
    const fogline_layout layout = draw_layout(&t->in);
    const fogline_viewer viewer = draw_viewer(&t->in);
    fogline_field *field = NULL;
    const fogline_status status = fogline_field_create(t->world, &layout, NULL, &field);
    REQUIRE(status == fogline_layout_validate(&layout));
    if (field && fogline_field_update(field, &viewer) == FOGLINE_OK) {
        uint8_t cells[MAX_DRAWN_CELLS];
        const fogline_cell first = {layout.cells.column, layout.cells.row};
        REQUIRE(fogline_field_get_cells(field, layout.cells, cells) == FOGLINE_OK);
        REQUIRE(cells[0] == fogline_field_sees(field, first));
    }
    fogline_field_destroy(field);
}

/* ---- Actors, and those that follow them ---------------------------------------------------- */

static void replace_an_actor(trial *t) {
    fogline_actor_id *id = draw_actor(t);
    fogline_world_remove_actor(t->world, *id);
    REQUIRE(fogline_world_remove_actor(t->world, *id) == FOGLINE_ERROR_STALE_ID);
    const fogline_viewer viewer = draw_viewer(&t->in);
    fogline_actor_options options;
    fogline_actor_options_init(&options, sizeof options);
    options.team = (uint32_t)draw_whole(&t->in, 0);
    options.body = *draw_stray(t);
    draw_into(&t->in, &options.radius);
    draw_into(&t->in, &options.height);
    draw_into(&t->in, &options.lose_range);
    fogline_world_add_actor(t->world, &viewer, &options, id);
}

static void move_an_actor(trial *t) {
    const fogline_actor_id id = *draw_actor(t);
    const fogline_vec3 position = draw_vec3(&t->in);
    const fogline_vec2 facing = draw_vec2(&t->in);
    fogline_world_move_actor(t->world, id, position, facing,
                             (fogline_motion)(draw_byte(&t->in) % 3));
}

static void set_an_explorer(trial *t) {
    fogline_explorer explorer;
    fogline_explorer_init(&explorer, sizeof explorer);
    explorer.shape = (fogline_explorer_shape)(draw_byte(&t->in) % 4);
    explorer.snap = draw_flag(&t->in);
    explorer.sweep = draw_flag(&t->in);
    draw_into(&t->in, &explorer.offset.x);
    draw_into(&t->in, &explorer.target_height);
    draw_into(&t->in, &explorer.bounds.right);
    explorer.bounds.bottom = draw_length(&t->in);
    fogline_grid_set_explorer(t->grid, *draw_actor(t), &explorer);
}

static fogline_status edit_map(trial *t) {
    const fogline_layout layout = draw_layout(&t->in);
    switch (draw_byte(&t->in) % 3) {
    case 0:
        return fogline_grid_set_map(t->grid, &layout, NULL);
    case 1:
        return fogline_grid_resize(t->grid, layout.cells, NULL);
    default:
        return fogline_grid_set_cells(t->grid, 0, layout.cells, NULL,
                                      (fogline_cell_state)(draw_byte(&t->in) % 4));
    }
}

static void change_the_map(trial *t) {
    const uint64_t hash = fogline_grid_hash(t->grid);
    REQUIRE(edit_map(t) == FOGLINE_OK || fogline_grid_hash(t->grid) == hash);
}

static void aim(trial *t) {
    const fogline_actor_id actor = *draw_actor(t);
    fogline_actor_id target = *draw_actor(t);
    fogline_traits traits;
    fogline_traits_init(&traits, sizeof traits);
    traits.any_part = draw_flag(&t->in);
    draw_into(&t->in, &traits.memory_seconds);
    fogline_awareness_set_traits(t->awareness, target, &traits);
    fogline_awareness_report_attack(t->awareness, actor, target);
    fogline_awareness_set_focus(t->awareness, actor, (fogline_focus_kind)(draw_byte(&t->in) % 3),
                                target, NULL, NULL);
    const fogline_vec3 origin = draw_vec3(&t->in);
    const fogline_vec3 direction = draw_vec3(&t->in);
    const fogline_status status =
        draw_flag(&t->in) ? fogline_awareness_nearest_target(t->awareness, actor, NULL, &target)
                          : fogline_awareness_pick_target(t->awareness, actor, NULL, origin,
                                                          direction, draw_length(&t->in), &target);
    if (status == FOGLINE_OK && target.value) {
        fogline_reason reason;
        REQUIRE(fogline_awareness_check_target(t->awareness, actor, target, NULL, &reason) ==
                FOGLINE_OK);
        REQUIRE(reason == FOGLINE_REASON_NONE);
    }
}

static void tick(trial *t) {
    const float elapsed = draw_length(&t->in);
    REQUIRE(fogline_grid_scan(t->grid) == FOGLINE_OK);
    fogline_grid_view_update(t->view, elapsed, NULL);
    const uint64_t hash = fogline_awareness_hash(t->awareness);
    REQUIRE(fogline_awareness_update(t->awareness, elapsed) == FOGLINE_OK ||
            fogline_awareness_hash(t->awareness) == hash);
}

/* Whatever state the calls have reached, its save loads. */
static void save_and_load(trial *t) {
    static uint8_t save[MAX_SAVE];
    size_t size = 0;
    const uint64_t fog = fogline_grid_hash(t->grid);
    REQUIRE(fogline_grid_save(t->grid, save, sizeof save, &size) == FOGLINE_OK);
    REQUIRE(fogline_grid_load(t->grid, save, size) == FOGLINE_OK);
    REQUIRE(fogline_grid_hash(t->grid) == fog);
    const uint64_t knowledge = fogline_awareness_hash(t->awareness);
    REQUIRE(fogline_awareness_save(t->awareness, save, sizeof save, &size) == FOGLINE_OK);
    REQUIRE(fogline_awareness_load(t->awareness, save, size, NULL, 0) == FOGLINE_OK);
    REQUIRE(fogline_awareness_hash(t->awareness) == knowledge);
}

/* ---- The sequence -------------------------------------------------------------------------- */

static void open_trial(trial *t, heap *heap) {
    fogline_world_options options;
    fogline_world_options_init(&options, sizeof options);
    options.allocator = heap_allocator(heap);
    const fogline_simd simd = (fogline_simd)(draw_byte(&t->in) % (FOGLINE_SIMD_WASM + 1));
    options.simd = fogline_simd_is_available(simd) ? simd : FOGLINE_SIMD_BEST;
    t->model = model_create(&options, MODEL_EVERYTHING, (fogline_rect){-20, -20, 20, 20},
                            draw_byte(&t->in));
    t->world = t->model->world;
    fogline_layout layout;
    fogline_layout_init(&layout, sizeof layout);
    layout.cells = (fogline_cell_rect){-10, -10, 20, 20};
    REQUIRE(fogline_grid_create(t->world, NULL, &t->grid) == FOGLINE_OK);
    REQUIRE(fogline_grid_set_map(t->grid, &layout, NULL) == FOGLINE_OK);
    REQUIRE(fogline_grid_view_create(t->grid, NULL, &t->view) == FOGLINE_OK);
    REQUIRE(fogline_awareness_create(t->world, NULL, &t->awareness) == FOGLINE_OK);
    REQUIRE(fogline_overlay_create(t->world, NULL, &t->overlay) == FOGLINE_OK);
    REQUIRE(fogline_polygon_create(t->world, NULL, &t->polygon) == FOGLINE_OK);
    for (size_t i = 0; i < ACTORS / 2; i++) {
        fogline_actor_options actor;
        fogline_actor_options_init(&actor, sizeof actor);
        actor.team = i % 2;
        actor.radius = 0.4F;
        REQUIRE(fogline_world_add_actor(t->world, NULL, &actor, &t->actors[i]) == FOGLINE_OK);
    }
}

static void close_trial(trial *t) {
    fogline_polygon_destroy(t->polygon);
    fogline_overlay_destroy(t->overlay);
    fogline_awareness_destroy(t->awareness);
    fogline_grid_view_destroy(t->view);
    fogline_grid_destroy(t->grid);
    model_destroy(t->model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const steps[])(trial *) = {edit_model,
                                             edit_with_hostile_values,
                                             edit_with_hostile_values,
                                             compare_with_the_reference,
                                             ask_lines,
                                             cast_a_ray,
                                             draw_the_overlay,
                                             trace_a_polygon,
                                             find_a_field,
                                             replace_an_actor,
                                             move_an_actor,
                                             set_an_explorer,
                                             change_the_map,
                                             aim,
                                             tick,
                                             save_and_load};
    heap heap = {0};
    trial t = {.in = {data, data + size}};
    open_trial(&t, &heap);
    for (int i = 0; i < MAX_STEPS && t.in.next < t.in.end; i++) {
        steps[draw_byte(&t.in) % (sizeof steps / sizeof *steps)](&t);
    }
    compare_with_the_reference(&t);
    close_trial(&t);
    REQUIRE(heap.bytes == 0);
    return 0;
}
