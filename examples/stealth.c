/* A thief crosses a yard that two guards patrol. Fogline says what the guards know and when a chase
 * ends; the walking is the game's own. */
#include <fogline/fogline.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    THIEVES,
    GUARDS
};

#define TICK 0.1F
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct walker {
    const char *name;
    float speed;
    fogline_vec3 route[4];
    size_t next;
    bool chasing;
    fogline_actor_id id;
} walker;

static void require(fogline_status status) {
    if (status != FOGLINE_OK) {
        printf("fogline: %s\n", fogline_status_name(status));
        exit(EXIT_FAILURE);
    }
}

static void add_walker(fogline_world *world, walker *walker, uint32_t team) {
    fogline_viewer viewer;
    fogline_actor_options options;
    fogline_viewer_init(&viewer, sizeof viewer);
    fogline_actor_options_init(&options, sizeof options);
    viewer.position = walker->route[0];
    options.team = team;
    options.name = walker->name;
    if (team == GUARDS) {
        viewer.range = FOGLINE_ENEMY_RANGE;
        viewer.cone_degrees = 110;
        viewer.near_radius = 1.5F; /* they notice someone right behind them */
        options.lose_range = 20;
    }
    require(fogline_world_add_actor(world, &viewer, &options, &walker->id));
}

/* Returns whether the walker has arrived. */
static bool walk_toward(fogline_world *world, const walker *walker, fogline_vec3 goal) {
    fogline_viewer viewer;
    require(fogline_world_get_actor(world, walker->id, &viewer, sizeof viewer, NULL, 0));
    const fogline_vec2 way = {goal.x - viewer.position.x, goal.z - viewer.position.z};
    const float share = fminf(walker->speed * TICK / hypotf(way.x, way.z), 1);
    viewer.position.x += way.x * share;
    viewer.position.z += way.z * share;
    require(fogline_world_move_actor(world, walker->id, viewer.position, way, FOGLINE_WALK));
    return share == 1;
}

static void follow_route(fogline_world *world, walker *walker) {
    if (walk_toward(world, walker, walker->route[walker->next])) {
        walker->next = (walker->next + 1) % COUNT(walker->route);
    }
}

/* Begins a chase on sight, and returns how it stands. */
static fogline_focus think(fogline_awareness *awareness, fogline_actor_id guard) {
    fogline_actor_id seen;
    require(fogline_awareness_nearest_target(awareness, guard, NULL, &seen));
    if (seen.value != 0) {
        require(
            fogline_awareness_set_focus(awareness, guard, FOGLINE_FOCUS_PURSUIT, seen, NULL, NULL));
    }
    fogline_focus chase;
    require(
        fogline_awareness_get_focus(awareness, guard, FOGLINE_FOCUS_PURSUIT, &chase, sizeof chase));
    return chase;
}

static void act(fogline_world *world, walker *guard, const fogline_focus *chase) {
    if (chase->target.value != 0) {
        if (!guard->chasing) {
            printf("  %s gives chase\n", guard->name);
        }
        walk_toward(world, guard, chase->position); /* where the thief was last seen */
    } else {
        if (guard->chasing) {
            printf("  %s returns: %s\n", guard->name, fogline_reason_name(chase->reason));
        }
        follow_route(world, guard);
    }
    guard->chasing = chase->target.value != 0;
}

static void report_events(const fogline_awareness *awareness, float time) {
    static const char *const verbs[] = {"", "spot", "lose", "forget"};
    fogline_event events[16];
    size_t count = COUNT(events);
    for (size_t first = 0; count == COUNT(events); first += count) {
        require(fogline_awareness_read_events(awareness, first, events, COUNT(events),
                                              sizeof *events, &count));
        for (const fogline_event *event = events; event < events + count; event++) {
            if (event->observer_team == GUARDS) {
                printf("%.1f s: the guards %s the thief at (%.1f, %.1f); reason: %s\n", time,
                       verbs[event->kind], event->position.x, event->position.z,
                       fogline_reason_name(event->reason));
            }
        }
    }
}

int main(void) {
    fogline_world *world = NULL;
    require(fogline_world_create(NULL, &world));
    const fogline_vec2 walls[][2] = {{{-20, 6}, {-3, 6}}, {{3, 6}, {20, 6}}};
    for (size_t i = 0; i < COUNT(walls); i++) {
        require(fogline_world_add_wall(world, walls[i], 2, 0.2F, NULL, NULL));
    }
    walker thief = {
        .name = "thief", .speed = 3, .route = {{-16, 0, 8}, {16, 0, 8}, {16, 0, 30}, {-16, 0, 30}}};
    walker guards[] = {
        {.name = "Ash", .speed = 1, .route = {{0, 0, -8}, {0, 0, 0}, {-6, 0, 0}, {-6, 0, -8}}},
        {.name = "Birch", .speed = 1, .route = {{12, 0, -6}, {2, 0, -6}, {2, 0, 2}, {12, 0, 2}}}};
    add_walker(world, &thief, THIEVES);
    for (size_t i = 0; i < COUNT(guards); i++) {
        add_walker(world, &guards[i], GUARDS);
    }

    fogline_awareness_options options;
    fogline_awareness_options_init(&options, sizeof options);
    options.memory_seconds = 3;
    fogline_awareness *awareness = NULL;
    require(fogline_awareness_create(world, &options, &awareness));

    for (int tick = 0; tick < 150; tick++) {
        require(fogline_awareness_update(awareness, TICK));
        report_events(awareness, (float)tick * TICK);
        fogline_focus chases[COUNT(guards)];
        for (size_t i = 0; i < COUNT(guards); i++) {
            chases[i] = think(awareness, guards[i].id);
        }
        for (size_t i = 0; i < COUNT(guards); i++) {
            act(world, &guards[i], &chases[i]);
        }
        follow_route(world, &thief);
    }
    fogline_awareness_destroy(awareness);
    fogline_world_destroy(world);
}
