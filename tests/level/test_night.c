/* Modes, lights, senses and the player, in every format but Foundry's. */
#include "fogline/sight.h"
#include "tiled.h"

#include <math.h>

#define NIGHT "fixtures/native/night.json"

static void assert_night(const fogline_level *level) {
    assert_true(info_of(level).ambient == 0.25F && info_of(level).has_foes);
    assert_int_equal(info_of(level).warning_count, 0);
    assert_int_equal(options_named(level, "bush").mode, FOGLINE_MODE_BRUSH);
    assert_true(options_named(level, "smoke").depth == 1.5F &&
                options_named(level, "wood").follows_ground);
    const fogline_light lamp = light_at(level, 0);
    assert_true(lamp.position.y == 3 && lamp.range == 6 && lamp.bright == 1 &&
                lamp.intensity == 0.5F);
    assert_true(lamp.cone_degrees == 90 && lamp.facing.z == 1 && lamp.channels == 2 &&
                !lamp.active);
    assert_true(lamp.colour[0] == 1 && lamp.colour[1] == 128.0F / 255 && lamp.user == 1);
    const whole_actor guard = actor_at(level, 0);
    assert_true(guard.viewer.min_light == 0.5F && guard.viewer.dark_range == 2);
    assert_true(guard.options.notice_seconds == 3 && guard.options.calm_seconds == 7 &&
                guard.options.keeps_to_itself);
    assert_true(guard.options.signature.kinds[1] == 0.5F && guard.options.signature.kinds[2] == 1);
    fogline_sense ear;
    assert_ok(fogline_level_get_sense(level, 0, 0, &ear, sizeof ear));
    assert_true(ear.kind == 1 && ear.range == 6 && ear.cone_degrees == 200 &&
                ear.near_radius == 1 && ear.channels == 0);
    assert_true(ear.reach_up == 2 && ear.min_light == -1 && ear.dark_range == 4 && ear.blip &&
                ear.notice_seconds == 0.5F);
    assert_int_equal(guard.placing.sense_count, 2);
    assert_int_equal(fogline_level_get_sense(level, 0, 2, &ear, sizeof ear),
                     FOGLINE_ERROR_ARGUMENT);
    const whole_actor player = actor_at(level, FOGLINE_LEVEL_PLAYER);
    assert_true(player.viewer.range == 14 && player.options.team == 0 &&
                player.options.signature.kinds[0] == 0.5F);
}

TEST(every_key_is_read_and_written) {
    const fogline_level *level = load_path(NIGHT, NULL);
    assert_night(level);
    assert_night(load_text(native_text(level), NULL));
}

static float light_on(const fogline_world *world, float x, float z) {
    float level = 0;
    assert_ok(
        fogline_sight_light_at(world, &(fogline_vec3){x, 1, z}, 1, sizeof(fogline_vec3), &level));
    return level;
}

TEST(a_world_gets_the_lights_senses_and_foes) {
    const fogline_level *level = load_text(native_text(load_path(NIGHT, NULL)), NULL);
    fogline_world *world = NULL;
    fogline_actor_id guard;
    fogline_actor_id player;
    assert_ok(fogline_world_create(NULL, &world));
    assert_ok(fogline_level_add_to_world(level, world, NULL, 0, &guard, 1));
    assert_true(light_on(world, 9, 1) == 1 && light_on(world, 22, 0) == 0.25F);
    assert_ok(fogline_level_add_player(level, world, (fogline_vec3){20, 0, 0}, &player));
    assert_true(light_on(world, 22, 0) == 1);
    assert_ok(fogline_world_move_actor(world, guard, (fogline_vec3){40, 0, 0}, (fogline_vec2){0, 0},
                                       FOGLINE_WALK));
    assert_true(light_on(world, 9, 1) == 0.25F);
    size_t count = 0;
    assert_ok(fogline_world_get_senses(world, player, NULL, 0, 0, &count));
    assert_int_equal(count, 1);
    assert_int_equal(fogline_world_foes(world, 0), 4);
    assert_int_equal(fogline_world_foes(world, 1), ~2U);
    assert_int_equal(fogline_world_foes(world, 2), 0);
    fogline_world_destroy(world);
}

TEST(universal_vtt_lights_move_with_the_origin) {
    const fogline_level *level = load_text(
        "{'resolution': {'map_origin': {'x': 2, 'y': 1}, 'map_size': {'x': 4, 'y': 4}}, 'lights': ["
        "{'position': {'x': 3, 'y': 3}, 'range': 5, 'color': '80ff0000', 'shadows': false}, {}]}",
        NULL);
    const fogline_light light = light_at(level, 0);
    assert_true(light.position.x == 1 && light.position.z == 2 && light.range == 5);
    assert_true(light.channels == 0 && light.colour[0] == 1 && light.colour[1] == 0);
    assert_warned(level, "light-1 lacks");
}

TEST(a_tiled_layer_with_a_mode_adds_to_the_walls) {
    const fogline_level *level =
        load_text(MAP(SQUARES, PLAIN_TILES LAYER("Walls", "", "1,0,0")
                                   LAYER("Grass", PROPERTY("mode", "brush"), "0,1,1")),
                  NULL);
    assert_string_equal(rows_of(blocker_named(level, "Walls")), "#..");
    assert_string_equal(rows_of(blocker_named(level, "Grass")), ".##");
    assert_int_equal(options_named(level, "Grass").mode, FOGLINE_MODE_BRUSH);
    assert_malformed(MAP(SQUARES, PLAIN_TILES LAYER("Smoke", PROPERTY("mode", "haze"), "1,0,0")),
                     "haze needs");
    assert_warned(
        load_text(MAP(SQUARES, PLAIN_TILES LAYER("Walls", PROPERTY("mode", "hard"), "1,0,0")),
                  NULL),
        "'mode' is not");
}

TEST(tiled_objects_and_tiles_may_be_lights) {
    const fogline_level *level = load_text(
        MAP(SQUARES, PROPERTY("ambient", "0.5")
                         TILESET("", "<tile id='0'>" PROPERTY("light", "true") "</tile>")
                             LAYER("Torches", "", "0,1,0")
                                 OBJECTS("Things", "<object type='Light' x='32' y='16'>" PROPERTY(
                                                       "color", "#ff0000ff") "<point/></object>")),
        NULL);
    assert_true(info_of(level).ambient == 0.5F && info_of(level).light_count == 2);
    assert_true(light_at(level, 0).position.x == 1.5F && light_at(level, 1).position.x == 2);
    assert_true(light_at(level, 1).colour[0] == 0 && light_at(level, 1).colour[2] == 1);
}

TEST(ldtk_fields_give_modes_and_lights) {
    const fogline_level *level = load_text(
        "{'jsonVersion': '1.5', 'levels': [{'pxWid': 64, 'pxHei': 16,"
        " 'fieldInstances': [{'__identifier': 'Ambient', '__value': 0}], 'layerInstances': ["
        "{'__type': 'Entities', '__cWid': 4, '__cHei': 1, '__gridSize': 16, 'entityInstances': ["
        "{'__identifier': 'Copse', 'px': [0, 0], 'fieldInstances': [{'__identifier': 'Mode', "
        "'__value': 'See_into'}]},"
        "{'__identifier': 'Light', 'px': [32, 0], 'fieldInstances': [{'__identifier': 'Range', "
        "'__value': 3}]}]}]}]}",
        NULL);
    assert_int_equal(options_named(level, "Copse-0").mode, FOGLINE_MODE_SEE_INTO);
    assert_true(info_of(level).ambient == 0 && light_at(level, 0).range == 3 &&
                light_at(level, 0).position.x == 2.5F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read_and_written),
        cmocka_unit_test(a_world_gets_the_lights_senses_and_foes),
        cmocka_unit_test(universal_vtt_lights_move_with_the_origin),
        cmocka_unit_test(a_tiled_layer_with_a_mode_adds_to_the_walls),
        cmocka_unit_test(tiled_objects_and_tiles_may_be_lights),
        cmocka_unit_test(ldtk_fields_give_modes_and_lights),
    };
    return cmocka_run_group_tests(tests, NULL, free_kept);
}
