/* Choosing targets, locks, pursuits and telemetry. */
#include "stage.h"

static fogline_target_filter default_filter(void) {
    fogline_target_filter filter;
    fogline_target_filter_init(&filter, sizeof filter);
    return filter;
}

static fogline_actor_id nearest(const stage *s, fogline_actor_id actor,
                                const fogline_target_filter *filter) {
    fogline_actor_id target;
    assert_ok(fogline_awareness_nearest_target(s->awareness, actor, filter, &target));
    return target;
}

static fogline_actor_id pick(const stage *s, fogline_actor_id actor, fogline_vec3 origin,
                             fogline_vec3 direction) {
    fogline_actor_id target;
    assert_ok(
        fogline_awareness_pick_target(s->awareness, actor, NULL, origin, direction, 0.5F, &target));
    return target;
}

static fogline_actor_id pick_from_above(const stage *s, fogline_actor_id actor, float x, float z) {
    return pick(s, actor, (fogline_vec3){x, 50, z}, (fogline_vec3){0, -1, 0});
}

static fogline_actor_id retaliation(const stage *s, fogline_actor_id actor) {
    fogline_actor_id target;
    assert_ok(fogline_awareness_retaliation_target(s->awareness, actor, NULL, &target));
    return target;
}

static size_t count_targets(const stage *s, fogline_actor_id actor) {
    size_t count = 0;
    assert_ok(fogline_awareness_list_targets(s->awareness, actor, NULL, NULL, 0, &count));
    return count;
}

TEST(closing_a_gate_clears_the_lock_hides_the_enemy_and_changes_the_lookup_at_once) {
    stage *s = open_stage(NULL);
    const role hero = role_at(PLAYERS, 0, 0, 14);
    const fogline_actor_id player = cast(s, hero);
    const fogline_actor_id enemy = add_actor(s, ENEMIES, 6, 0, 18);
    const fogline_blocker_id gate = add_wall(s, 3, -2, 3, 2);
    assert_ok(fogline_world_set_blocker_active(s->world, gate, false));
    fogline_lookup *lookup = NULL;
    assert_ok(fogline_lookup_create(s->world, NULL, &lookup));
    assert_ok(fogline_lookup_update(lookup, &hero.viewer, 0, NULL));
    tick(s);
    assert_reason(focus_on(s, player, FOGLINE_FOCUS_LOCK, enemy), FOGLINE_REASON_NONE);
    assert_actor(focus_of(s, player, FOGLINE_FOCUS_LOCK).target, enemy);

    assert_ok(fogline_world_set_blocker_active(s->world, gate, true));
    const fogline_focus lock = focus_of(s, player, FOGLINE_FOCUS_LOCK);
    assert_actor(lock.target, NOBODY);
    assert_actor(lock.last_target, enemy);
    assert_reason(lock.reason, FOGLINE_REASON_OCCLUDED);
    assert_false(contact_of(s, PLAYERS, enemy).revealed);
    bool rewritten = false;
    assert_ok(fogline_lookup_update(lookup, &hero.viewer, 0, &rewritten));
    assert_true(rewritten);

    tick(s);
    assert_ok(fogline_world_set_blocker_active(s->world, gate, false));
    assert_actor(focus_of(s, player, FOGLINE_FOCUS_LOCK).target, NOBODY);
    fogline_lookup_destroy(lookup);
    close_stage(s);
}

TEST(hidden_enemies_are_not_counted_picked_or_shown_yet_move_die_and_are_spotted_again) {
    stage *s = open_stage(NULL);
    add_wall(s, 3, -4, 3, 4);
    const fogline_actor_id player = add_actor(s, PLAYERS, 0, 0, 14);
    const fogline_actor_id walker = add_actor(s, ENEMIES, 1, 1, 18);
    const fogline_actor_id doomed = add_actor(s, ENEMIES, 6, 1, 18);
    tick(s);
    move_to(s, walker, 6, 0);
    tick(s);
    assert_int_equal(count_targets(s, player), 0);
    assert_actor(nearest(s, player, NULL), NOBODY);
    assert_actor(pick_from_above(s, player, 6, 0), NOBODY);
    assert_false(contact_of(s, PLAYERS, walker).revealed);
    assert_reason(focus_on(s, player, FOGLINE_FOCUS_LOCK, walker), FOGLINE_REASON_OCCLUDED);

    move_to(s, walker, 7, 0);
    assert_ok(fogline_world_remove_actor(s->world, doomed));
    tick(s);
    assert_int_equal(count_events(s, PLAYERS), 0);
    move_to(s, walker, 2, 6);
    tick(s);
    expect_event(s, PLAYERS, FOGLINE_EVENT_SPOTTED, FOGLINE_REASON_NONE, walker);
    assert_int_equal(count_targets(s, player), 1);
    assert_actor(pick_from_above(s, player, 2.4F, 6), walker);
    close_stage(s);
}

TEST(a_pick_takes_the_first_body_along_the_ray) {
    stage *s = open_stage(NULL);
    const fogline_actor_id player = add_actor(s, PLAYERS, 0, 0, 14);
    const fogline_actor_id first = add_actor(s, ENEMIES, 4, 0, 0);
    const fogline_actor_id second = add_actor(s, ENEMIES, 8, 0, 0);
    assert_actor(pick(s, player, (fogline_vec3){-5, 1, 0}, (fogline_vec3){9, 0, 0}), first);
    assert_actor(pick(s, player, (fogline_vec3){20, 1, 0}, (fogline_vec3){-1, 0, 0}), second);
    assert_actor(pick(s, player, (fogline_vec3){6, 1, 0}, (fogline_vec3){1, 0, 0}), second);
    assert_actor(pick(s, player, (fogline_vec3){0, 9, 0}, (fogline_vec3){1, -1, 0}), second);
    assert_actor(pick(s, player, (fogline_vec3){0, 2.4F, 0}, (fogline_vec3){1, 0, 0}), NOBODY);
    assert_actor(pick(s, player, (fogline_vec3){0, 1, 0.6F}, (fogline_vec3){1, 0, 0}), NOBODY);
    assert_actor(pick_from_above(s, player, 4.6F, 0), NOBODY);
    close_stage(s);
}

TEST(a_filter_leaves_out_teams_limits_the_range_and_may_borrow_the_teams_sight) {
    stage *s = open_stage(NULL);
    const fogline_actor_id gun = add_actor(s, PLAYERS, 0, 0, 5);
    const fogline_actor_id cow = add_actor(s, 2, 1, 0, 0);
    const fogline_actor_id far = add_actor(s, ENEMIES, 40, 0, 0);
    const fogline_actor_id spotter = add_actor(s, PLAYERS, 38, 0, 5);
    tick(s);
    fogline_target_filter filter = default_filter();
    assert_actor(nearest(s, gun, &filter), cow);
    filter.teams = 1U << ENEMIES;
    assert_actor(nearest(s, gun, &filter), NOBODY);
    filter.shared = true;
    assert_actor(nearest(s, gun, &filter), far);
    filter.range = 39;
    assert_actor(nearest(s, gun, &filter), NOBODY);

    filter.range = 40;
    fogline_reason refusal;
    assert_ok(fogline_awareness_set_focus(s->awareness, gun, FOGLINE_FOCUS_PURSUIT, far, &filter,
                                          &refusal));
    assert_reason(refusal, FOGLINE_REASON_RANGE);
    assert_ok(
        fogline_awareness_set_focus(s->awareness, gun, FOGLINE_FOCUS_LOCK, far, &filter, NULL));
    tick(s);
    assert_actor(focus_of(s, gun, FOGLINE_FOCUS_LOCK).target, far);
    move_to(s, spotter, 20, 0);
    assert_reason(focus_of(s, gun, FOGLINE_FOCUS_LOCK).reason, FOGLINE_REASON_RANGE);
    close_stage(s);
}

TEST(a_list_is_in_order_and_a_short_buffer_is_told_the_size) {
    stage *s = open_stage(NULL);
    const fogline_actor_id player = add_actor(s, PLAYERS, 0, 0, 14);
    fogline_actor_id added[9];
    for (int i = 0; i < 9; i++) {
        added[i] = add_actor(s, ENEMIES, (float)(i * 7 % 9) * 2 - 8, 0, 0);
    }
    tick(s);
    for (size_t capacity = 0; capacity <= 9; capacity++) {
        fogline_actor_id listed[10] = {{0}};
        size_t count = 0;
        assert_status(
            fogline_awareness_list_targets(s->awareness, player, NULL, listed, capacity, &count),
            capacity < 9 ? FOGLINE_ERROR_BUFFER_SIZE : FOGLINE_OK);
        assert_int_equal(count, 9);
        assert_true(capacity < 9 || memcmp(listed, added, sizeof added) == 0);
        assert_actor(listed[capacity], NOBODY);
    }
    close_stage(s);
}

TEST(retaliation_goes_to_the_latest_attacker_in_sight_for_a_while) {
    stage *s = open_stage(NULL);
    add_wall(s, 3, -4, 3, 4);
    const fogline_actor_id player = add_actor(s, PLAYERS, 0, 0, 14);
    const fogline_actor_id brawler = add_actor(s, ENEMIES, 1, 0, 18);
    const fogline_actor_id sniper = add_actor(s, ENEMIES, 9, 0, 18);
    assert_actor(retaliation(s, player), NOBODY);
    assert_ok(fogline_awareness_report_attack(s->awareness, player, brawler));
    for (int i = 0; i < 2 * FOGLINE_MAX_ATTACKERS; i++) {
        assert_ok(fogline_awareness_report_attack(s->awareness, player, sniper));
    }
    assert_actor(retaliation(s, player), brawler);
    move_to(s, sniper, -9, 0);
    assert_actor(retaliation(s, player), sniper);
    assert_ok(fogline_awareness_update(s->awareness, 5.5F));
    assert_actor(retaliation(s, player), NOBODY);
    close_stage(s);
}

TEST(a_pursuit_begins_with_sight_goes_on_without_and_says_why_it_ended) {
    fogline_awareness_options options = default_options();
    options.memory_seconds = 3;
    static const fogline_reason endings[] = {FOGLINE_REASON_RANGE, FOGLINE_REASON_EXPIRED,
                                             FOGLINE_REASON_REMOVED, FOGLINE_REASON_RELEASED};
    for (size_t i = 0; i < 4; i++) {
        stage *s = open_stage(&options);
        add_wall(s, 3, -4, 3, 4);
        const fogline_actor_id guard = add_actor(s, ENEMIES, 0, 0, 18);
        const fogline_actor_id player = add_actor(s, PLAYERS, 6, 0, 14);
        assert_reason(focus_on(s, guard, FOGLINE_FOCUS_PURSUIT, player), FOGLINE_REASON_OCCLUDED);
        move_to(s, player, 2, 0);
        assert_reason(focus_on(s, guard, FOGLINE_FOCUS_PURSUIT, player), FOGLINE_REASON_NONE);
        move_to(s, player, 2, 5);
        tick(s);
        move_to(s, player, 18, 0);
        assert_ok(fogline_awareness_update(s->awareness, 2));
        assert_actor(focus_of(s, guard, FOGLINE_FOCUS_PURSUIT).target, player);
        assert_near(focus_of(s, guard, FOGLINE_FOCUS_PURSUIT).position.z, 5, 0);

        if (endings[i] == FOGLINE_REASON_RANGE) {
            move_to(s, player, 18.1F, 0);
        } else if (endings[i] == FOGLINE_REASON_REMOVED) {
            assert_ok(fogline_world_remove_actor(s->world, player));
        } else if (endings[i] == FOGLINE_REASON_RELEASED) {
            focus_on(s, guard, FOGLINE_FOCUS_PURSUIT, NOBODY);
        }
        assert_ok(fogline_awareness_update(s->awareness, 1));
        assert_actor(focus_of(s, guard, FOGLINE_FOCUS_PURSUIT).target, NOBODY);
        assert_reason(focus_of(s, guard, FOGLINE_FOCUS_PURSUIT).reason, endings[i]);
        close_stage(s);
    }
}

TEST(a_new_actor_inherits_nothing_from_the_last_in_its_slot) {
    stage *s = open_stage(NULL);
    const fogline_actor_id enemy = add_actor(s, ENEMIES, 3, 0, 18);
    const fogline_actor_id old = add_actor(s, PLAYERS, 0, 0, 14);
    focus_on(s, old, FOGLINE_FOCUS_LOCK, enemy);
    set_traits(s, old, 7, false);
    assert_ok(fogline_awareness_report_attack(s->awareness, old, enemy));
    assert_ok(fogline_world_remove_actor(s->world, old));
    const fogline_actor_id young = add_actor(s, PLAYERS, 0, 0, 14);
    assert_actor(focus_of(s, young, FOGLINE_FOCUS_LOCK).last_target, NOBODY);
    assert_actor(retaliation(s, young), NOBODY);
    assert_int_equal(contact_of(s, ENEMIES, young).value, 0);
    close_stage(s);
}

TEST(telemetry_tells_of_the_lock_or_else_the_nearest_foe) {
    stage *s = open_stage(NULL);
    fogline_telemetry_query query;
    fogline_telemetry_query_init(&query, sizeof query);
    query.player = add_actor(s, PLAYERS, 0, 0, 14);
    query.fog_enabled = true;
    query.ray_count = 192;
    const fogline_actor_id guard = add_actor(s, ENEMIES, 16, 0, 17);
    focus_on(s, guard, FOGLINE_FOCUS_PURSUIT, query.player);
    fogline_telemetry told;
    fogline_actor_id ids[2];
    assert_ok(fogline_awareness_get_telemetry(s->awareness, &query, &told, sizeof told, ids, 2));
    assert_true(told.fog_enabled && told.target_sees_player && told.target_line_of_sight_clear);
    assert_false(told.target_visible);
    assert_int_equal(told.ray_count, 192);
    assert_int_equal(told.visible_enemy_count, 0);
    assert_near(told.player_range, 14, 0);
    assert_near(told.enemy_range, 17, 0);
    assert_near(told.target_distance, 16, 0);
    assert_reason(told.target_return_reason, FOGLINE_REASON_NONE);

    move_to(s, guard, 20, 0);
    tick(s);
    move_to(s, guard, 10, 0);
    const fogline_actor_id closer = add_actor(s, ENEMIES, 2, 0, 18);
    focus_on(s, query.player, FOGLINE_FOCUS_LOCK, guard);
    assert_ok(fogline_awareness_get_telemetry(s->awareness, &query, &told, sizeof told, ids, 2));
    assert_actor(told.target, guard);
    assert_true(told.target_visible);
    assert_reason(told.target_return_reason, FOGLINE_REASON_RANGE);
    assert_int_equal(told.visible_enemy_count, 2);
    assert_actor(ids[0], guard);
    assert_actor(ids[1], closer);
    close_stage(s);
}

TEST(a_removed_target_or_attacker_is_never_an_error) {
    stage *s = open_stage(NULL);
    const fogline_actor_id player = add_actor(s, PLAYERS, 0, 0, 14);
    const fogline_actor_id archer = add_actor(s, ENEMIES, 3, 0, 18);
    assert_ok(fogline_world_remove_actor(s->world, archer));
    assert_ok(fogline_awareness_report_attack(s->awareness, player, archer));
    assert_actor(retaliation(s, player), NOBODY);
    assert_false(sees(s, player, archer));
    assert_reason(focus_on(s, player, FOGLINE_FOCUS_LOCK, archer), FOGLINE_REASON_REMOVED);
    assert_status(fogline_awareness_report_attack(s->awareness, archer, player),
                  FOGLINE_ERROR_STALE_ID);
    close_stage(s);
}

TEST(an_inactive_actor_neither_sees_nor_is_seen_and_keeps_its_traits) {
    stage *s = open_stage(NULL);
    const fogline_actor_id player = add_actor(s, PLAYERS, 0, 0, 14);
    role part = role_at(ENEMIES, 6, 0, 18);
    part.options.user = 42;
    const fogline_actor_id guard = cast(s, part);
    set_traits(s, guard, 7, true);
    tick(s);
    focus_on(s, guard, FOGLINE_FOCUS_PURSUIT, player);
    assert_ok(fogline_world_set_actor_active(s->world, guard, false));
    for (int updated = 0; updated <= 1; updated++) {
        if (updated) {
            tick(s);
        }
        assert_false(sees(s, player, guard) || sees(s, guard, player));
        assert_int_equal(count_targets(s, player) + count_targets(s, guard), 0);
        assert_reason(focus_of(s, guard, FOGLINE_FOCUS_PURSUIT).reason, FOGLINE_REASON_UNWATCHED);
    }
    const fogline_event event =
        expect_event(s, PLAYERS, FOGLINE_EVENT_LOST, FOGLINE_REASON_REMOVED, guard);
    assert_int_equal(event.user, 42);
    assert_int_equal(event.actor_team, ENEMIES);
    expect_event(s, ENEMIES, FOGLINE_EVENT_LOST, FOGLINE_REASON_UNWATCHED, player);
    fogline_traits traits;
    assert_ok(fogline_awareness_get_traits(s->awareness, guard, &traits, sizeof traits));
    assert_true(traits.value == 7 && traits.any_part);

    assert_ok(fogline_world_set_actor_active(s->world, guard, true));
    tick(s);
    expect_event(s, PLAYERS, FOGLINE_EVENT_SPOTTED, FOGLINE_REASON_NONE, guard);
    assert_int_equal(contact_of(s, PLAYERS, guard).user, 42);
    close_stage(s);
}

TEST(bad_arguments_are_refused_by_name) {
    stage *s = open_stage(NULL);
    fogline_awareness *awareness = s->awareness;
    const fogline_actor_id actor = add_actor(s, PLAYERS, 0, 0, 14);
    const fogline_vec3 zero = {0, 0, 0};
    fogline_actor_id target;
    fogline_contact contact;
    fogline_target_filter filter = default_filter();
    filter.range = NAN;
    assert_status(fogline_awareness_update(NULL, 0), FOGLINE_ERROR_NULL);
    assert_status(fogline_awareness_update(awareness, NAN), FOGLINE_ERROR_NOT_FINITE);
    assert_status(fogline_awareness_nearest_target(awareness, NOBODY, NULL, &target),
                  FOGLINE_ERROR_STALE_ID);
    assert_status(fogline_awareness_nearest_target(awareness, actor, &filter, &target),
                  FOGLINE_ERROR_NOT_FINITE);
    assert_status(fogline_awareness_nearest_target(awareness, actor, NULL, NULL),
                  FOGLINE_ERROR_NULL);
    assert_status(fogline_awareness_pick_target(awareness, actor, NULL, zero, zero, 0, &target),
                  FOGLINE_ERROR_ARGUMENT);
    assert_status(
        fogline_awareness_set_focus(awareness, actor, (fogline_focus_kind)2, actor, NULL, NULL),
        FOGLINE_ERROR_ARGUMENT);
    assert_status(fogline_awareness_get_contact(awareness, 32, actor, &contact, sizeof contact),
                  FOGLINE_ERROR_LIMIT);
    assert_status(fogline_awareness_get_contact(awareness, 0, actor, &contact, 0),
                  FOGLINE_ERROR_STRUCT_SIZE);
    assert_reason(focus_on(s, actor, FOGLINE_FOCUS_LOCK, actor), FOGLINE_REASON_NOT_FOE);

    assert_ok(fogline_awareness_update(awareness, -3));
    fogline_awareness_info info;
    assert_ok(fogline_awareness_get_info(awareness, &info, sizeof info));
    assert_near(info.time, 0, 0);
    close_stage(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            closing_a_gate_clears_the_lock_hides_the_enemy_and_changes_the_lookup_at_once),
        cmocka_unit_test(
            hidden_enemies_are_not_counted_picked_or_shown_yet_move_die_and_are_spotted_again),
        cmocka_unit_test(a_pick_takes_the_first_body_along_the_ray),
        cmocka_unit_test(a_filter_leaves_out_teams_limits_the_range_and_may_borrow_the_teams_sight),
        cmocka_unit_test(a_list_is_in_order_and_a_short_buffer_is_told_the_size),
        cmocka_unit_test(retaliation_goes_to_the_latest_attacker_in_sight_for_a_while),
        cmocka_unit_test(a_pursuit_begins_with_sight_goes_on_without_and_says_why_it_ended),
        cmocka_unit_test(a_new_actor_inherits_nothing_from_the_last_in_its_slot),
        cmocka_unit_test(telemetry_tells_of_the_lock_or_else_the_nearest_foe),
        cmocka_unit_test(a_removed_target_or_attacker_is_never_an_error),
        cmocka_unit_test(an_inactive_actor_neither_sees_nor_is_seen_and_keeps_its_traits),
        cmocka_unit_test(bad_arguments_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
