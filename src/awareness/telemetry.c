#include "awareness/sample.h"

static const fogline_telemetry_query default_telemetry_query = {
    .size = sizeof(fogline_telemetry_query),
};

void fogline_telemetry_query_init(fogline_telemetry_query *query, size_t size) {
    init_sized(query, size, &default_telemetry_query, sizeof default_telemetry_query);
}

typedef struct foe_hunt {
    const subject *player;
    best_actor nearest;
} foe_hunt;

static bool note_nearest_foe(void *context, const subject *foe) {
    foe_hunt *hunt = context;
    const float distance = distance_between(hunt->player, foe);
    if (would_be_best(&hunt->nearest, foe->id, distance)) {
        hunt->nearest = (best_actor){foe->id, distance};
    }
    return true;
}

static fogline_status find_default_target(const fogline_awareness *awareness, const subject *player,
                                          fogline_actor_id *target) {
    fogline_focus lock;
    TRY(fogline_awareness_get_focus(awareness, (fogline_actor_id){player->id}, FOGLINE_FOCUS_LOCK,
                                    &lock, sizeof lock));
    foe_hunt hunt = {player, {lock.target.value, 0}};
    if (lock.target.value == 0) {
        fogline_visit_actors_near(awareness, foes_of(awareness, player->figure.team),
                                  player->figure.eye, INFINITY, note_nearest_foe, &hunt);
    }
    target->value = hunt.nearest.id;
    return FOGLINE_OK;
}

static fogline_status describe_target(const fogline_awareness *awareness, const subject *player,
                                      fogline_telemetry *telemetry) {
    subject target;
    fogline_perception seen;
    fogline_focus pursuit;
    TRY(fogline_find_subject(awareness, telemetry->target, &target));
    TRY(fogline_awareness_sample(awareness, (fogline_actor_id){player->id}, telemetry->target,
                                 &seen, sizeof seen));
    TRY(fogline_awareness_get_focus(awareness, telemetry->target, FOGLINE_FOCUS_PURSUIT, &pursuit,
                                    sizeof pursuit));
    telemetry->enemy_range = target.range;
    telemetry->target_distance = seen.distance;
    telemetry->target_return_reason = pursuit.reason;
    telemetry->target_visible = seen.visible;
    telemetry->target_sees_player = player->in_play && fogline_sees(awareness, &target, player);
    telemetry->target_line_of_sight_clear = seen.line_of_sight_clear;
    return FOGLINE_OK;
}

fogline_status fogline_awareness_get_telemetry(const fogline_awareness *awareness,
                                               const fogline_telemetry_query *query,
                                               fogline_telemetry *telemetry, size_t telemetry_size,
                                               fogline_actor_id *visible_enemy_ids,
                                               size_t capacity) {
    if (!query) {
        return FOGLINE_ERROR_NULL;
    }
    fogline_telemetry_query read = default_telemetry_query;
    subject player;
    TRY(read_sized(&read, sizeof read, query));
    TRY(check_result(telemetry, telemetry_size));
    TRY(fogline_find_subject(awareness, read.player, &player));

    fogline_telemetry result = {.target = read.target,
                                .ray_count = read.ray_count,
                                .player_range = player.range,
                                .enemy_range = FOGLINE_ENEMY_RANGE,
                                .fog_enabled = read.fog_enabled};
    if (result.target.value == 0) {
        TRY(find_default_target(awareness, &player, &result.target));
    }
    if (slot_of(awareness, result.target.value) != NO_SLOT) {
        TRY(describe_target(awareness, &player, &result));
    }
    size_t count = 0;
    const fogline_status status = fogline_awareness_list_targets(
        awareness, read.player, NULL, visible_enemy_ids, capacity, &count);
    result.visible_enemy_count = (uint32_t)count;
    write_result(telemetry, telemetry_size, &result, sizeof result);
    return status;
}
