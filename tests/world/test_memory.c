#include "support/heap.h"
#include "support/reference.h"
#include "support/worlds.h"

static const fogline_rect yard = {-20, -20, 20, 20};

static model *model_on(heap *heap, unsigned kinds, uint64_t seed) {
    fogline_world_options options = options_for(FOGLINE_SIMD_BEST, 0.08F);
    options.allocator = heap_allocator(heap);
    return model_create(&options, kinds, yard, seed);
}

static void assert_matches_model(model *model) {
    fogline_world_info info;
    assert_ok(fogline_world_get_info(model->world, &info, sizeof info));
    assert_int_equal(info.blocker_count, model->count);
    for (int i = 0; i < 8; i++) {
        const fogline_vec3 a = model_point(model);
        const fogline_vec3 b = model_point(model);
        const reference_line line = reference_line_between(a, b);
        assert_true(reference_allows(model, &line, sees(model->world, a, b), 1e-4));
    }
}

TEST(any_allocation_may_fail_and_leave_a_whole_world) {
    size_t refusals = 0;
    for (size_t failing = 2;; failing++) {
        heap heap = {.failing = failing};
        model *model = model_on(&heap, MODEL_EVERYTHING, 5);
        for (int step = 0; step < 300; step++) {
            const uint64_t revision = fogline_world_revision(model->world);
            const fogline_status status = step < 100 ? model_add(model) : model_edit(model);
            if (status != FOGLINE_OK) {
                assert_status(status, FOGLINE_ERROR_OUT_OF_MEMORY);
                assert_int_equal(fogline_world_revision(model->world), revision);
                assert_matches_model(model);
                refusals++;
            }
        }
        assert_matches_model(model);
        model_destroy(model);
        assert_int_equal(heap.bytes, 0);
        if (heap.allocations < failing) {
            break;
        }
    }
    assert_true(refusals > 50);
}

TEST(an_actor_that_cannot_be_added_leaves_no_trace) {
    for (size_t failing = 2; failing <= 4; failing++) {
        heap heap = {.failing = failing};
        fogline_world *world = heap_world(&heap);
        fogline_actor_options options;
        fogline_actor_options_init(&options, sizeof options);
        options.name = "guard";
        assert_status(fogline_world_add_actor(world, NULL, &options, NULL),
                      FOGLINE_ERROR_OUT_OF_MEMORY);
        assert_int_equal(fogline_world_next_actor(world, (fogline_actor_id){0}).value, 0);
        assert_ok(fogline_world_add_actor(world, NULL, &options, NULL));
        fogline_world_destroy(world);
        assert_int_equal(heap.bytes, 0);
    }
}

static void play_frame(model *model, fogline_lookup *lookup, fogline_blocker_id cart,
                       fogline_blocker_id door, int frame) {
    const float x = (float)(frame % 30) - 15;
    assert_ok(fogline_world_move_obstacle(model->world, cart,
                                          (fogline_vec2[]){{x, 0}, {x + 1, 0}, {x, 1}}, 3, 0));
    assert_ok(fogline_world_set_blocker_active(model->world, door, frame % 2));
    const fogline_viewer viewer = viewer_from(model_point(model));
    fogline_vec3 targets[16];
    fogline_perception seen[16];
    for (int i = 0; i < 16; i++) {
        targets[i] = model_point(model);
    }
    assert_ok(fogline_lookup_update(lookup, &viewer, 0.016F, NULL));
    assert_ok(fogline_sight_perceive_many(model->world, &viewer, targets, 16, sizeof *targets, seen,
                                          sizeof *seen));
    assert_true(cast_ray(model->world, viewer.position, (fogline_vec3){1, 0, 1}, 9).distance <= 9);
}

TEST(a_steady_frame_allocates_nothing) {
    heap heap = {0};
    model *model = model_on(&heap, MODEL_EVERYTHING, 9);
    for (int i = 0; i < 100; i++) {
        assert_ok(model_add(model));
    }
    fogline_blocker_id cart;
    assert_ok(fogline_world_add_polygon(model->world, (fogline_vec2[]){{0, 0}, {1, 0}, {0, 1}}, 3,
                                        NULL, &cart));
    const fogline_blocker_id door = add_thin_wall(model->world, 2, -1, 2, 1);
    fogline_lookup *lookup = NULL;
    assert_ok(fogline_lookup_create(model->world, NULL, &lookup));
    size_t allocations = 0;
    for (int frame = 0; frame < 300; frame++) {
        allocations = frame == 60 ? heap.allocations : allocations;
        play_frame(model, lookup, cart, door, frame);
    }
    assert_int_equal(heap.allocations, allocations);
    fogline_lookup_destroy(lookup);
    model_destroy(model);
}

TEST(a_million_edits_hold_their_memory_and_revive_no_id) {
    enum {
        LIVE = 500,
        REMEMBERED = 4096,
        STEPS = 1000000
    };
    static fogline_blocker_id live[LIVE];
    static fogline_blocker_id dead[REMEMBERED];
    heap heap = {0};
    fogline_world *world = heap_world(&heap);
    rng rng = {1};
    size_t early_peak = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        /* The crowd drifts across many times its own width. */
        const float drift = (float)step / 200;
        const fogline_vec2 at = random_point(&rng, (fogline_rect){drift, 0, drift + 100, 100});
        fogline_blocker_id *id = &live[random_below(&rng, LIVE)];
        fogline_status status = FOGLINE_OK;
        if (id->value == 0) {
            status = fogline_world_add_cylinder(world, at, 0.5F, NULL, id);
        } else if (random_chance(&rng, 0.5F)) {
            status = fogline_world_move_obstacle(world, *id, &at, 1, 0.5F);
        } else {
            status = fogline_world_remove_blocker(world, *id);
            dead[random_below(&rng, REMEMBERED)] = *id;
            id->value = 0;
        }
        assert_int_equal(status, FOGLINE_OK);
        assert_int_equal(fogline_world_set_blocker_active(world, dead[step % REMEMBERED], false),
                         FOGLINE_ERROR_STALE_ID);
        early_peak = step < STEPS / 10 && heap.bytes > early_peak ? heap.bytes : early_peak;
        assert_true(heap.bytes <= early_peak + early_peak / 4);
    }
    fogline_world_destroy(world);
    assert_int_equal(heap.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_and_leave_a_whole_world),
        cmocka_unit_test(an_actor_that_cannot_be_added_leaves_no_trace),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_million_edits_hold_their_memory_and_revive_no_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
