/* The lights, actors, player and teams of Fogline's own JSON. */
#include "base/builder.h"
#include "formats/native_keys.h"

#define SENSE_KEYS                                                                                 \
    "range", "cone", "nearRadius", "channels", "reachUp", "minLight", "darkRange", "noticeSeconds"
#define PLAYER_KEYS                                                                                \
    SENSE_KEYS, "id", "team", "facing", "eyeHeight", "radius", "height", "user", "loseRange",      \
        "active", "calmSeconds", "keepsToItself", "signature", "senses", "lights"

static const char *const sense_keys[] = {SENSE_KEYS, "kind", "blip", NULL};
static const char *const player_keys[] = {PLAYER_KEYS, NULL};
static const char *const actor_keys[] = {PLAYER_KEYS, "x", "y", "z", "body", NULL};
static const char *const light_keys[] = {"id",     "x",         "y",    "z",      "range",
                                         "bright", "intensity", "cone", "facing", "channels",
                                         "active", "colour",    NULL};

/* Each obstacle's index by its id; -1 for an id that several share. */
static node index_obstacles(const place *at) {
    const node indices = fogline_json_keep(at, json_object());
    const list *obstacles = &at->loader->level->obstacles;
    for (size_t i = 0; i < obstacles->count && all_well(at->loader); i++) {
        const char *name = ((const level_obstacle *)obstacles->items)[i].traits.name;
        const json_int_t index = json_object_get(indices.json, name) ? -1 : (json_int_t)i;
        if (*name && json_object_set_new(indices.json, name, json_integer(index)) != 0) {
            (void)fogline_out_of_memory(at);
        }
    }
    return indices;
}

static size_t read_body(node body, node *indices) {
    if (!body.json) {
        return SIZE_MAX;
    }
    if (!indices->json) {
        *indices = index_obstacles(&body.at);
    }
    const char *name = fogline_json_text(body, "");
    const json_t *index = json_object_get(indices->json, name);
    if (!index || json_integer_value(index) < 0) {
        (void)fogline_malformed(&body.at, "%s the id \"%s\"",
                                index ? "several obstacles have" : "no obstacle has", name);
    }
    return (size_t)json_integer_value(index);
}

static fogline_vec2 read_facing(node facing) {
    if (!json_is_array(facing.json)) {
        return fogline_direction_at(fogline_json_number(facing, 0));
    }
    const fogline_vec2 direction = read_pair(facing, (fogline_vec2){1, 0});
    if (direction.x == 0 && direction.z == 0) {
        (void)fogline_malformed(&facing.at, "points nowhere");
    }
    return direction;
}

static void read_light(node object, size_t carrier) {
    (void)fogline_check_keys(&object, "a light", light_keys);
    level_light made = fogline_default_light();
    made.name = text_at(&object, "id", "");
    made.carrier = carrier;
    if (carrier == SIZE_MAX) {
        (void)fogline_json_required(&object, "x");
        (void)fogline_json_required(&object, "z");
    }
    fogline_light *light = &made.light;
    light->position = (fogline_vec3){float_at(&object, "x", 0), float_at(&object, "y", NAN),
                                     float_at(&object, "z", 0)};
    light->range = length_at(&object, "range", light->range);
    light->bright = length_at(&object, "bright", light->bright);
    light->intensity = length_at(&object, "intensity", light->intensity);
    light->cone_degrees = float_within(&object, "cone", 360, 360);
    light->facing = read_facing(fogline_json_member(&object, "facing"));
    light->channels = read_channels(&object);
    light->active = flag_at(&object, "active", true);
    const node colour = fogline_json_member(&object, "colour");
    if (colour.json &&
        !fogline_tint_light(light, fogline_parse_colour(fogline_json_text(colour, "")))) {
        (void)fogline_malformed(&colour.at, "must be \"#rrggbb\", such as \"#ffb060\"");
    }
    (void)fogline_build_light(&object.at, made);
}

static void read_lights(const node *owner, size_t carrier) {
    const node lights = fogline_json_member(owner, "lights");
    for (size_t i = 0; i < fogline_json_count(&lights); i++) {
        read_light(fogline_json_element(&lights, i), carrier);
    }
}

/* What a viewer and a sense have in common. */
static fogline_sense read_reach(const node *object, float range) {
    fogline_sense sense;
    fogline_sense_init(&sense, sizeof sense);
    sense.range = at_least_zero(float_at(object, "range", range));
    sense.cone_degrees = float_within(object, "cone", 360, 360);
    sense.near_radius = length_at(object, "nearRadius", sense.near_radius);
    sense.channels = read_channels(object);
    sense.reach_up = at_least_zero(float_at(object, "reachUp", sense.reach_up));
    sense.min_light = float_at(object, "minLight", sense.min_light);
    sense.dark_range = length_at(object, "darkRange", sense.dark_range);
    sense.notice_seconds = length_at(object, "noticeSeconds", sense.notice_seconds);
    return sense;
}

static void read_senses(node senses, level_actor *actor) {
    for (size_t i = 0; i < fogline_json_count(&senses); i++) {
        const node object = fogline_json_element(&senses, i);
        (void)fogline_check_keys(&object, "a sense", sense_keys);
        fogline_sense sense = read_reach(&object, FOGLINE_PLAYER_RANGE);
        sense.kind = (uint32_t)fogline_json_whole(fogline_json_member(&object, "kind"), 0,
                                                  FOGLINE_SENSE_KINDS - 1, 0);
        sense.blip = flag_at(&object, "blip", false);
        (void)fogline_list_append(&senses.at.loader->level->memory, &actor->senses, &sense,
                                  sizeof sense);
    }
}

static void read_signature(node given, fogline_signature *signature) {
    if (!json_is_array(given.json)) {
        signature->kinds[0] = (float)fogline_json_number_in(given, 0, 1, 1);
    } else if (fogline_json_count(&given) > FOGLINE_SENSE_KINDS) {
        (void)fogline_refuse(&given.at, FOGLINE_ERROR_LIMIT, "passes the limit of %d kinds",
                             FOGLINE_SENSE_KINDS);
    } else {
        for (size_t i = 0; i < fogline_json_count(&given); i++) {
            signature->kinds[i] =
                (float)fogline_json_number_in(fogline_json_element(&given, i), 0, 1, 1);
        }
    }
}

/* All but its place and its body, over the defaults that `actor` holds. */
static void read_character(const node *object, size_t index, level_actor *actor) {
    fogline_viewer *viewer = &actor->viewer;
    const fogline_sense sight = read_reach(object, viewer->range);
    viewer->range = sight.range;
    viewer->cone_degrees = sight.cone_degrees;
    viewer->near_radius = sight.near_radius;
    viewer->channels = sight.channels;
    viewer->reach_up = sight.reach_up;
    viewer->min_light = sight.min_light;
    viewer->dark_range = sight.dark_range;
    viewer->eye_height = float_at(object, "eyeHeight", viewer->eye_height);
    viewer->facing = read_facing(fogline_json_member(object, "facing"));

    fogline_actor_options *options = &actor->options;
    options->name = text_at(object, "id", "");
    options->team = (uint32_t)fogline_json_whole(fogline_json_member(object, "team"), 0,
                                                 FOGLINE_MAX_TEAMS - 1, options->team);
    options->radius = length_at(object, "radius", options->radius);
    options->height = length_at(object, "height", options->height);
    options->lose_range = length_at(object, "loseRange", options->lose_range);
    options->active = flag_at(object, "active", options->active);
    options->user = fogline_read_user(object);
    options->notice_seconds = sight.notice_seconds;
    options->calm_seconds = length_at(object, "calmSeconds", options->calm_seconds);
    options->keeps_to_itself = flag_at(object, "keepsToItself", false);
    read_signature(fogline_json_member(object, "signature"), &options->signature);
    read_senses(fogline_json_member(object, "senses"), actor);

    const list *lights = &object->at.loader->level->lights;
    actor->first_light = lights->count;
    read_lights(object, index);
    actor->light_count = lights->count - actor->first_light;
}

static void read_actor(node object, size_t index, node *obstacle_indices) {
    (void)fogline_check_keys(&object, "an actor", actor_keys);
    level_actor actor = fogline_default_actor();
    actor.viewer.position.x = (float)required_number(&object, "x");
    actor.viewer.position.y = float_at(&object, "y", 0);
    actor.viewer.position.z = (float)required_number(&object, "z");
    actor.on_ground = !has_member(&object, "y");
    actor.body = read_body(fogline_json_member(&object, "body"), obstacle_indices);
    read_character(&object, index, &actor);
    (void)fogline_build_actor(&object.at, actor);
}

static void read_player(node object) {
    (void)fogline_check_keys(&object, "the player", player_keys);
    level_actor player = fogline_default_player();
    read_character(&object, FOGLINE_LEVEL_PLAYER, &player);
    (void)fogline_build_player(&object.at, player);
}

/* Returns a bit for each team that has a list, and not null. */
static uint32_t read_teams(node teams, uint32_t masks[FOGLINE_MAX_TEAMS]) {
    if (fogline_json_count(&teams) > FOGLINE_MAX_TEAMS) {
        (void)fogline_refuse(&teams.at, FOGLINE_ERROR_LIMIT, "passes the limit of %d teams",
                             FOGLINE_MAX_TEAMS);
    }
    uint32_t stated = 0;
    for (size_t team = 0; team < fogline_json_count(&teams); team++) {
        if (json_is_null(json_array_get(teams.json, team))) {
            continue;
        }
        stated |= 1U << team;
        const node others = fogline_json_element(&teams, team);
        for (size_t i = 0; i < fogline_json_count(&others); i++) {
            masks[team] |= 1U << fogline_json_whole(fogline_json_element(&others, i), 0,
                                                    FOGLINE_MAX_TEAMS - 1, 0);
        }
    }
    return stated;
}

void fogline_read_native_actors(const node *root) {
    fogline_level *level = root->at.loader->level;
    read_lights(root, SIZE_MAX);
    const node actors = fogline_json_member(root, "actors");
    node obstacle_indices = {0};
    for (size_t i = 0; i < fogline_json_count(&actors); i++) {
        read_actor(fogline_json_element(&actors, i), i, &obstacle_indices);
    }
    if (has_member(root, "player")) {
        read_player(fogline_json_member(root, "player"));
    }
    (void)read_teams(fogline_json_member(root, "allies"), level->allies);
    level->teams_with_foes = read_teams(fogline_json_member(root, "foes"), level->foes);
}
