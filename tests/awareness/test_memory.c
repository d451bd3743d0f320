/* What a team remembers, and how things fade. */
#include "stage.h"

TEST(a_tower_removed_unseen_is_remembered_until_its_spot_is_seen_again) {
    stage *s = open_stage(NULL);
    const fogline_actor_id scout = add_actor(s, PLAYERS, 0, 0, 6);
    const fogline_actor_id tower = add_actor(s, ENEMIES, 5, 0, 0);
    set_traits(s, tower, 100, false);
    tick(s);
    move_to(s, scout, -20, 0);
    tick(s);
    expect_event(s, PLAYERS, FOGLINE_EVENT_LOST, FOGLINE_REASON_RANGE, tower);

    set_traits(s, tower, 5, false);
    tick(s);
    assert_ok(fogline_world_remove_actor(s->world, tower));
    add_actor(s, ENEMIES, 50, 0, 0); /* takes its slot */
    for (int i = 0; i < 100; i++) {
        tick(s);
        assert_int_equal(count_events(s, PLAYERS), 0);
        const fogline_contact contact = contact_of(s, PLAYERS, tower);
        assert_int_equal(contact.knowledge, FOGLINE_KNOWLEDGE_REMEMBERED);
        assert_int_equal(contact.value, 100);
        assert_near(contact.position.x, 5, 0);
        assert_near(contact.time, TICK, 0);
    }
    move_to(s, scout, 0, 0);
    tick(s);
    expect_event(s, PLAYERS, FOGLINE_EVENT_FORGOTTEN, FOGLINE_REASON_VACATED, tower);
    assert_int_equal(contact_of(s, PLAYERS, tower).knowledge, FOGLINE_KNOWLEDGE_NONE);
    close_stage(s);
}

TEST(a_removal_in_the_tick_of_looking_away_is_not_news) {
    stage *s = open_stage(NULL);
    const fogline_actor_id scout = add_actor(s, PLAYERS, 0, 0, 6);
    const fogline_actor_id tower = add_actor(s, ENEMIES, 5, 0, 0);
    tick(s);
    move_to(s, scout, -20, 0);
    assert_ok(fogline_world_remove_actor(s->world, tower));
    size_t count = 0;
    assert_ok(fogline_awareness_list_contacts(s->awareness, PLAYERS, NULL, 0, 0, &count));
    assert_int_equal(count, 1);
    tick(s);
    expect_event(s, PLAYERS, FOGLINE_EVENT_LOST, FOGLINE_REASON_RANGE, tower);
    assert_int_equal(contact_of(s, PLAYERS, tower).knowledge, FOGLINE_KNOWLEDGE_REMEMBERED);
    close_stage(s);
}

TEST(a_tower_removed_in_sight_leaves_no_memory_though_its_ruin_stands) {
    stage *s = open_stage(NULL);
    add_actor(s, PLAYERS, 0, 0, 6);
    role part = role_at(ENEMIES, 5, 0, 0);
    assert_ok(
        fogline_world_add_cylinder(s->world, (fogline_vec2){5, 0}, 1, NULL, &part.options.body));
    const fogline_actor_id tower = cast(s, part);
    tick(s);
    assert_ok(fogline_world_remove_actor(s->world, tower));
    assert_int_equal(contact_of(s, PLAYERS, tower).knowledge, FOGLINE_KNOWLEDGE_NONE);
    tick(s);
    expect_event(s, PLAYERS, FOGLINE_EVENT_LOST, FOGLINE_REASON_REMOVED, tower);
    assert_int_equal(contact_of(s, PLAYERS, tower).knowledge, FOGLINE_KNOWLEDGE_NONE);
    close_stage(s);
}

TEST(a_foe_that_steps_round_a_corner_is_remembered_where_it_was_until_the_memory_expires) {
    fogline_awareness_options options = default_options();
    options.memory_seconds = 4 * TICK;
    stage *s = open_stage(&options);
    add_wall(s, 3, 0, 3, 5);
    add_actor(s, PLAYERS, 0, 0, 14);
    const fogline_actor_id thief = add_actor(s, ENEMIES, 6, -1, 0);
    tick(s);
    move_to(s, thief, 6, 1);
    for (int i = 0; i < 3; i++) {
        tick(s);
        assert_int_equal(contact_of(s, PLAYERS, thief).knowledge, FOGLINE_KNOWLEDGE_REMEMBERED);
        assert_near(contact_of(s, PLAYERS, thief).position.z, -1, 0);
    }
    tick(s);
    expect_event(s, PLAYERS, FOGLINE_EVENT_FORGOTTEN, FOGLINE_REASON_EXPIRED, thief);
    close_stage(s);
}

TEST(an_actor_can_be_remembered_for_longer_than_the_rest) {
    fogline_awareness_options options = default_options();
    options.memory_seconds = 0;
    stage *s = open_stage(&options);
    const fogline_actor_id scout = add_actor(s, PLAYERS, 0, 0, 6);
    const fogline_actor_id tower = add_actor(s, ENEMIES, 5, 0, 0);
    const fogline_actor_id soldier = add_actor(s, ENEMIES, 4, 0, 0);
    fogline_traits traits;
    fogline_traits_init(&traits, sizeof traits);
    traits.memory_seconds = INFINITY;
    assert_ok(fogline_awareness_set_traits(s->awareness, tower, &traits));
    assert_ok(fogline_awareness_update(s->awareness, 1));
    move_to(s, scout, -20, 0);
    tick(s);
    assert_int_equal(count_events(s, PLAYERS), 3);
    assert_int_equal(contact_of(s, PLAYERS, tower).knowledge, FOGLINE_KNOWLEDGE_REMEMBERED);
    const fogline_contact forgotten = contact_of(s, PLAYERS, soldier);
    assert_int_equal(forgotten.knowledge, FOGLINE_KNOWLEDGE_NONE);
    assert_near(forgotten.fade, 0.5, 0); /* it still fades out */
    close_stage(s);
}

TEST(a_foe_fades_in_where_it_is_and_out_where_it_was_seen) {
    fogline_awareness_options options = default_options();
    options.fade_seconds = 4 * TICK;
    stage *s = open_stage(&options);
    const fogline_actor_id player = add_actor(s, PLAYERS, 0, 0, 14);
    const fogline_actor_id enemy = add_actor(s, ENEMIES, 5, 0, 0);
    assert_true(contact_of(s, PLAYERS, enemy).revealed);
    assert_near(contact_of(s, PLAYERS, enemy).fade, 0, 0);
    assert_near(contact_of(s, PLAYERS, player).fade, 1, 0);
    static const float fades[] = {0.25F, 0.5F, 0.75F, 1, 1, 0.75F, 0.5F, 0.75F, 0.5F, 0.25F, 0, 0};
    for (int i = 0; i < 12; i++) {
        const bool near = i < 5 || i == 7;
        move_to(s, enemy, near ? 5 : 50, 0);
        tick(s);
        const fogline_contact contact = contact_of(s, PLAYERS, enemy);
        assert_int_equal(contact.revealed, near);
        assert_near(contact.fade, fades[i], 0);
        assert_near(contact.position.x, 5, 0);
    }
    close_stage(s);
}

TEST(a_foe_that_becomes_an_ally_is_lost_or_forgotten) {
    stage *s = open_stage(NULL);
    add_actor(s, PLAYERS, 0, 0, 14);
    const fogline_actor_id seen = add_actor(s, 1, 5, 0, 0);
    const fogline_actor_id remembered = add_actor(s, 2, 5, 1, 0);
    tick(s);
    move_to(s, remembered, 50, 0);
    tick(s);
    assert_ok(fogline_world_set_allies(s->world, PLAYERS, 2));
    tick(s);
    expect_event(s, PLAYERS, FOGLINE_EVENT_LOST, FOGLINE_REASON_NOT_FOE, seen);
    assert_ok(fogline_world_set_allies(s->world, PLAYERS, 6));
    tick(s);
    expect_event(s, PLAYERS, FOGLINE_EVENT_FORGOTTEN, FOGLINE_REASON_NOT_FOE, remembered);
    close_stage(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tower_removed_unseen_is_remembered_until_its_spot_is_seen_again),
        cmocka_unit_test(a_removal_in_the_tick_of_looking_away_is_not_news),
        cmocka_unit_test(a_tower_removed_in_sight_leaves_no_memory_though_its_ruin_stands),
        cmocka_unit_test(
            a_foe_that_steps_round_a_corner_is_remembered_where_it_was_until_the_memory_expires),
        cmocka_unit_test(an_actor_can_be_remembered_for_longer_than_the_rest),
        cmocka_unit_test(a_foe_fades_in_where_it_is_and_out_where_it_was_seen),
        cmocka_unit_test(a_foe_that_becomes_an_ally_is_lost_or_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
