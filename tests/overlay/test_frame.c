/* The update, the state gate and the overlay's life. */
#include "overlay/fixture.h"

TEST(it_is_hidden_from_the_start_of_a_frame_until_the_update) {
    fixture f;
    fixture_open(&f, NULL);
    assert_false(fixture_info(&f).visible);
    fixture_update(&f);
    assert_true(fixture_info(&f).visible);
    fogline_overlay_begin_frame(f.overlay);
    assert_false(fixture_info(&f).visible);
    assert_near(fixture_opacity(&f, 20, 0), 0, 0);
    uint8_t pixel = 1;
    assert_ok(
        fogline_overlay_rasterise_ground(f.overlay, (fogline_rect){20, 0, 21, 1}, 1, 1, &pixel));
    assert_int_equal(pixel, 0);
    fixture_close(&f);
}

TEST(any_one_reason_hides_it) {
    const uint32_t reasons[] = {FOGLINE_HIDE_MENU,
                                FOGLINE_HIDE_INVENTORY,
                                FOGLINE_HIDE_REVIEW,
                                FOGLINE_HIDE_NOT_PLAYING,
                                FOGLINE_HIDE_TRANSITION,
                                FOGLINE_HIDE_FIRST_CUSTOM,
                                1U << 31};
    fixture f;
    fixture_open(&f, NULL);
    for (size_t i = 0; i < sizeof reasons / sizeof *reasons; i++) {
        f.frame.hide = 0;
        fixture_update(&f);
        assert_true(fixture_info(&f).visible);
        f.frame.hide = reasons[i];
        assert_ok(fixture_try_update(&f));
        assert_false(fixture_info(&f).visible);
        assert_int_equal(fixture_info(&f).hide, reasons[i]);
    }
    fixture_close(&f);
}

TEST(it_casts_no_rays_while_hidden_and_catches_up_after) {
    fixture f;
    fixture_open(&f, NULL);
    fixture_update(&f);
    f.frame.hide = FOGLINE_HIDE_MENU;
    fixture_add_wall(&f, 4, 3);
    assert_false(fixture_update(&f));
    f.frame.hide = 0;
    assert_true(fixture_update(&f));
    assert_near(fixture_opacity(&f, 9, 0), WALL_SHADE, 1e-5);
    fixture_close(&f);
}

TEST(an_opened_gate_lifts_its_shade_in_the_same_frame) {
    fixture f;
    fixture_open(&f, NULL);
    const fogline_blocker_id gate = fixture_add_wall(&f, 4, 3);
    assert_true(fixture_update(&f));
    assert_near(fixture_opacity(&f, 9, 0), WALL_SHADE, 1e-5);
    assert_ok(fogline_world_set_blocker_active(f.world, gate, false));
    assert_true(fixture_update(&f));
    assert_near(fixture_opacity(&f, 9, 0), 0, 0);
    fixture_close(&f);
}

TEST(the_fog_follows_the_viewer_while_the_rays_are_throttled) {
    fixture f;
    fixture_open(&f, NULL);
    fixture_add_wall(&f, 4, 3);
    fixture_update(&f);
    f.frame.elapsed = 0.05F;
    f.party[0].position.x = -0.0625F;
    assert_false(fixture_update(&f));
    assert_near(fixture_opacity(&f, -12.6875F, 0), 0.19, 1e-5);
    assert_true(fixture_update(&f));
    assert_false(fixture_update(&f));
    assert_false(fixture_update(&f));
    fixture_close(&f);
}

TEST(each_viewer_has_its_lookups_bytes_as_a_row) {
    fogline_lookup_options options;
    fogline_lookup_options_init(&options, sizeof options);
    options.ray_count = 101;
    fixture f;
    fixture_open(&f, &options);
    fixture_add_pillars(&f, 3);
    f.party_size = FOGLINE_MAX_OVERLAY_VIEWERS;
    for (size_t i = 0; i < f.party_size; i++) {
        f.party[i].position.z = (float)i;
    }
    fixture_update(&f);
    const fogline_overlay_info info = fixture_info(&f);
    assert_int_equal(info.ray_count, 101);
    assert_int_equal(info.viewer_count, 8);

    fogline_lookup *lookup = NULL;
    assert_ok(fogline_lookup_create(f.world, &options, &lookup));
    for (size_t i = 0; i < f.party_size; i++) {
        fogline_lookup_info alone;
        assert_ok(fogline_lookup_update(lookup, &f.party[i], 1, NULL));
        assert_ok(fogline_lookup_get_info(lookup, &alone, sizeof alone));
        assert_memory_equal(info.pixels + i * 101, alone.pixels, 101);
    }
    fogline_lookup_destroy(lookup);
    fixture_close(&f);
}

TEST(frames_allocate_nothing_and_keep_their_arrays) {
    fixture f;
    fixture_open(&f, NULL);
    fixture_add_pillars(&f, 4);
    const fogline_overlay_info first = fixture_info(&f);
    const size_t allocations = f.heap.allocations;
    f.frame.elapsed = 1.0F / 60;
    for (size_t i = 0; i < 100; i++) {
        f.party_size = i % 9;
        f.party[i % 8].position.z += 0.3F;
        fixture_update(&f);
    }
    assert_int_equal(f.heap.allocations, allocations);
    assert_ptr_equal(fixture_info(&f).pixels, first.pixels);
    assert_ptr_equal(fixture_info(&f).uniforms, first.uniforms);
    fixture_close(&f);
}

TEST(a_bad_update_names_its_cause_and_changes_nothing) {
    fixture f;
    fixture_open(&f, NULL);
    fixture_add_wall(&f, 4, 3);
    fixture_update(&f);
    f.party[0].position.x = 8;
    f.party_size = 2;
    f.party[1].position.z = NAN;
    assert_status(fixture_try_update(&f), FOGLINE_ERROR_NOT_FINITE);
    f.party[1].position.z = 0;
    f.party[1].range = INFINITY;
    assert_status(fixture_try_update(&f), FOGLINE_ERROR_NOT_FINITE);
    f.party[1].range = 1;
    f.party[1].ignore[0].value = 12345;
    assert_status(fixture_try_update(&f), FOGLINE_ERROR_STALE_ID);
    f.party[1].ignore[0].value = 0;
    assert_status(fogline_overlay_update(f.overlay, NULL, f.party, 2, 0, NULL),
                  FOGLINE_ERROR_STRUCT_SIZE);
    assert_status(fogline_overlay_update(f.overlay, NULL, NULL, 1, 0, NULL), FOGLINE_ERROR_NULL);
    f.party_size = 9;
    assert_status(fixture_try_update(&f), FOGLINE_ERROR_LIMIT);
    f.party_size = 1;
    f.frame.elapsed = NAN;
    assert_status(fixture_try_update(&f), FOGLINE_ERROR_NOT_FINITE);
    f.frame.elapsed = 1;
    f.frame.ground = (fogline_ground_mode)3;
    assert_status(fixture_try_update(&f), FOGLINE_ERROR_ARGUMENT);
    assert_near(fixture_opacity(&f, 9, 0), WALL_SHADE, 1e-5);
    fixture_close(&f);
}

TEST(running_out_of_memory_leaks_nothing) {
    heap heap = {0};
    fogline_world *world = heap_world(&heap);
    const size_t held = heap.bytes;
    fogline_overlay *overlay = NULL;
    for (size_t attempt = 1; !overlay; attempt++) {
        assert_int_equal(heap.bytes, held);
        heap.failing = heap.allocations + attempt;
        const fogline_status status = fogline_overlay_create(world, NULL, &overlay);
        assert_status(status, overlay ? FOGLINE_OK : FOGLINE_ERROR_OUT_OF_MEMORY);
    }
    fogline_overlay_destroy(overlay);
    assert_int_equal(heap.bytes, held);
    fogline_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_hidden_from_the_start_of_a_frame_until_the_update),
        cmocka_unit_test(any_one_reason_hides_it),
        cmocka_unit_test(it_casts_no_rays_while_hidden_and_catches_up_after),
        cmocka_unit_test(an_opened_gate_lifts_its_shade_in_the_same_frame),
        cmocka_unit_test(the_fog_follows_the_viewer_while_the_rays_are_throttled),
        cmocka_unit_test(each_viewer_has_its_lookups_bytes_as_a_row),
        cmocka_unit_test(frames_allocate_nothing_and_keep_their_arrays),
        cmocka_unit_test(a_bad_update_names_its_cause_and_changes_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
