#include "common/telemetry.h"

#include "common/complain.h"
#include "common/json.h"

#include <stdlib.h>

static json_t *json_of_actor(const stage *stage, size_t index) {
    spare_name spare;
    return json_of_text(index == SIZE_MAX ? NULL : stage_actor_name(stage, index, &spare));
}

static int compare_indices(const void *a, const void *b) {
    const size_t first = *(const size_t *)a;
    const size_t second = *(const size_t *)b;
    return (first > second) - (first < second);
}

static json_t *json_of_actors(const stage *stage, const fogline_actor_id *ids, size_t count) {
    size_t *indices = allocate(count, sizeof *indices);
    for (size_t i = 0; i < count; i++) {
        indices[i] = stage_find_actor(stage, ids[i]);
    }
    qsort(indices, count, sizeof *indices, compare_indices);
    json_t *names = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(names, json_of_actor(stage, indices[i]));
    }
    free(indices);
    return names;
}

json_t *json_of_telemetry(const stage *stage, const fogline_awareness *awareness,
                          const fogline_telemetry_query *query) {
    fogline_world_info world = {0};
    fogline_world_get_info(stage->world, &world, sizeof world);
    const size_t capacity = world.actor_count;
    fogline_actor_id *enemies = allocate(2 * capacity, sizeof *enemies);
    fogline_actor_id *watchers = enemies + capacity;
    size_t watcher_count = 0;
    fogline_telemetry facts;
    json_t *result = NULL;
    if (succeeded(fogline_awareness_get_telemetry(awareness, query, &facts, sizeof facts, enemies,
                                                  capacity),
                  "read the telemetry") &&
        succeeded(fogline_awareness_list_watchers(awareness, query->player, watchers, capacity,
                                                  &watcher_count),
                  "list the watchers")) {
        const fogline_reason ended = facts.target_return_reason;
        result = json_pack(
            "{sb si so so so so so sb sb sb so ss?}", "fogEnabled", facts.fog_enabled, "rayCount",
            (int)facts.ray_count, "playerRange", json_of_float(facts.player_range), "enemyRange",
            json_of_float(facts.enemy_range), "visibleEnemyIds",
            json_of_actors(stage, enemies, facts.visible_enemy_count), "seenBy",
            json_of_actors(stage, watchers, watcher_count), "target",
            json_of_actor(stage, stage_find_actor(stage, facts.target)), "targetVisible",
            facts.target_visible, "targetSeesPlayer", facts.target_sees_player,
            "targetLineOfSightClear", facts.target_line_of_sight_clear, "targetDistance",
            facts.target.value ? json_of_float(facts.target_distance) : json_null(),
            "targetReturnReason", ended == FOGLINE_REASON_NONE ? NULL : fogline_reason_name(ended));
        (void)(result || complain("out of memory"));
    }
    free(enemies);
    return result;
}
