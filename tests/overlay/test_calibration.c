#include "overlay/fixture.h"

static fogline_calibration defaults(void) {
    fogline_calibration calibration;
    fogline_calibration_init(&calibration, sizeof calibration);
    return calibration;
}

static uint32_t advice_on(const fogline_calibration *calibration) {
    uint32_t advice = UINT32_MAX;
    assert_ok(fogline_calibration_advise(calibration, &advice));
    return advice;
}

TEST(the_defaults_are_the_documented_ones_and_draw_no_advice) {
    const fogline_calibration calibration = defaults();
    assert_near(calibration.clear_radius, 11.25F, 0);
    assert_near(calibration.vision_radius, 14, 0);
    assert_near(calibration.edge_softness, 1.35F, 0);
    assert_near(calibration.angular_softness, 1.8F, 0);
    assert_near(calibration.obstacle_darkness, 0.32F, 0);
    assert_near(calibration.max_opacity, 0.38F, 0);
    assert_near(calibration.colour[0] * 255, 0x07, 1e-5);
    assert_near(calibration.colour[1] * 255, 0x10, 1e-5);
    assert_near(calibration.colour[2] * 255, 0x1a, 1e-5);
    assert_int_equal(advice_on(&calibration), 0);
}

TEST(each_departure_from_the_soft_look_has_its_advice) {
    fogline_calibration calibration = defaults();
    calibration.clear_radius = 14;
    assert_int_equal(advice_on(&calibration), FOGLINE_ADVICE_HARD_RIM);
    calibration = defaults();
    calibration.obstacle_darkness = 0.9F;
    assert_int_equal(advice_on(&calibration), FOGLINE_ADVICE_DARK_WALLS);
    calibration = defaults();
    calibration.angular_softness = 0.1F;
    assert_int_equal(advice_on(&calibration), FOGLINE_ADVICE_SHARP_WALLS);
    calibration = defaults();
    calibration.max_opacity = 0.95F;
    assert_int_equal(advice_on(&calibration), FOGLINE_ADVICE_NEAR_BLACK);
}

TEST(hard_black_fog_is_legal_and_applies_at_once) {
    fixture f;
    fixture_open(&f, NULL);
    fixture_add_wall(&f, 4, 3);
    fixture_update(&f);
    fogline_calibration black = defaults();
    black.clear_radius = 20;
    black.edge_softness = 0;
    black.angular_softness = 0;
    black.obstacle_darkness = 1;
    black.max_opacity = 1;
    assert_ok(fogline_overlay_set_calibration(f.overlay, &black));
    assert_near(fixture_opacity(&f, 3.7F, 0), 0, 0);
    assert_near(fixture_opacity(&f, 4, 0), 1, 1e-6);
    assert_near(fixture_opacity(&f, -13.99F, 0), 0, 0);
    assert_near(fixture_opacity(&f, -14.01F, 0), 1, 0);
    assert_ok(fogline_overlay_set_calibration(f.overlay, NULL));
    assert_near(fixture_opacity(&f, 20, 0), WHOLE_FOG, 1e-6);
    fixture_close(&f);
}

TEST(a_bad_calibration_is_refused_and_changes_nothing) {
    fixture f;
    fixture_open(&f, NULL);
    fixture_update(&f);
    fogline_calibration bad[5] = {defaults(), defaults(), defaults(), defaults(), {0}};
    bad[0].max_opacity = 38;
    bad[1].edge_softness = -1;
    bad[2].vision_radius = 0;
    bad[3].colour[2] = NAN;
    const fogline_status causes[] = {FOGLINE_ERROR_ARGUMENT, FOGLINE_ERROR_ARGUMENT,
                                     FOGLINE_ERROR_ARGUMENT, FOGLINE_ERROR_NOT_FINITE,
                                     FOGLINE_ERROR_STRUCT_SIZE};
    for (size_t i = 0; i < 5; i++) {
        assert_status(fogline_overlay_set_calibration(f.overlay, &bad[i]), causes[i]);
        fixture_update(&f);
        assert_near(fixture_opacity(&f, 12.625F, 0), 0.19, 1e-5);
    }
    fixture_close(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_the_documented_ones_and_draw_no_advice),
        cmocka_unit_test(each_departure_from_the_soft_look_has_its_advice),
        cmocka_unit_test(hard_black_fog_is_legal_and_applies_at_once),
        cmocka_unit_test(a_bad_calibration_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
