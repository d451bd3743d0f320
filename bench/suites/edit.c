/* A frame in a changing world: 1% of the walls move or toggle, and then come 1,000 lines. Also the
 * memory that a million obstacles take. */
#include "duel.h"
#include "support/heap.h"

#include <stdlib.h>

enum {
    WALLS = 10000,
    EDITS = 100,
    QUERIES = 1000,
    FRAMES = 20
};

typedef struct wall_edit {
    uint32_t wall;
    bool is_toggle;
    bool active;
    scene_obstacle place;
} wall_edit;

typedef struct edit_work {
    duel duel;
    fogline_blocker_id ids[WALLS];
    wall_edit edits[FRAMES][EDITS];
    fogline_vec3 from[FRAMES][QUERIES], to[FRAMES][QUERIES];
    bool own[QUERIES], peer[QUERIES];
} edit_work;

static void play_in_fogline(edit_work *work, size_t frame) {
    fogline_world *world = work->duel.world;
    for (const wall_edit *edit = work->edits[frame]; edit < work->edits[frame] + EDITS; edit++) {
        const fogline_vec2 ends[] = {edit->place.a, edit->place.b};
        const fogline_blocker_id id = work->ids[edit->wall];
        bench_require(edit->is_toggle ? fogline_world_set_blocker_active(world, id, edit->active)
                                      : fogline_world_move_obstacle(world, id, ends, 2, 0));
    }
    for (size_t i = 0; i < QUERIES; i++) {
        fogline_sight_clear(world, work->from[frame][i], work->to[frame][i], NULL, &work->own[i]);
    }
}

/* Embree refits, its cheapest update. An open door shrinks to a point. */
static void play_in_embree(edit_work *work, size_t frame) {
    RTCGeometry sheets = rtcGetGeometry(work->duel.peer, 0);
    fogline_vec3 *corners = rtcGetGeometryBufferData(sheets, RTC_BUFFER_TYPE_VERTEX, 0);
    for (const wall_edit *edit = work->edits[frame]; edit < work->edits[frame] + EDITS; edit++) {
        const scene_obstacle gone = {edit->place.a, edit->place.a, 0};
        embree_sheet_corners(edit->active ? &edit->place : &gone, corners + (size_t)4 * edit->wall);
    }
    rtcUpdateGeometryBuffer(sheets, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(sheets);
    rtcCommitScene(work->duel.peer);
    for (size_t i = 0; i < QUERIES; i++) {
        work->peer[i] = embree_is_clear(work->duel.peer, work->from[frame][i], work->to[frame][i]);
    }
}

static void ask_fogline(void *context) {
    for (size_t frame = 0; frame < FRAMES; frame++) {
        play_in_fogline(context, frame);
    }
}

static void ask_embree(void *context) {
    for (size_t frame = 0; frame < FRAMES; frame++) {
        play_in_embree(context, frame);
    }
}

/* Odd frames undo the frame before, so that every round changes as much as the first. */
static void plan_frames(edit_work *work) {
    duel *duel = &work->duel;
    for (size_t frame = 0; frame < FRAMES; frame++) {
        for (uint32_t i = 0; i < EDITS; i++) {
            const uint32_t wall = (uint32_t)frame / 2 * EDITS + i;
            wall_edit edit = {wall, i % 2, i % 2 == 0 || frame % 2, duel->scene.obstacles[wall]};
            if (!edit.is_toggle && frame % 2 == 0) {
                const fogline_vec2 by = random_point(&duel->rng, (fogline_rect){-3, -3, 3, 3});
                edit.place.a = (fogline_vec2){edit.place.a.x + by.x, edit.place.a.z + by.z};
                edit.place.b = (fogline_vec2){edit.place.b.x + by.x, edit.place.b.z + by.z};
            }
            work->edits[frame][i] = edit;
        }
        for (size_t i = 0; i < QUERIES; i++) {
            work->from[frame][i] = duel_eye(duel);
            work->to[frame][i] = duel_target(duel, work->from[frame][i]);
        }
    }
}

static void time_edits(const bench_run *run) {
    edit_work *work = bench_allocate(1, sizeof *work);
    duel *duel = &work->duel;
    *duel = (struct duel){.name = "walls-10k",
                          .scene = scene_create(SCENE_WALLS, WALLS, 1),
                          .device = embree_device()};
    duel->area = duel->scene.area;
    duel->peer = embree_scene_of(duel->device, &duel->scene, true);
    bench_require(fogline_world_create(NULL, &duel->world));
    scene_add_to_world(&duel->scene, duel->world, work->ids);
    plan_frames(work);

    duel_set_padded(duel, false);
    for (size_t frame = 0; frame < FRAMES; frame++) {
        play_in_fogline(work, frame);
        play_in_embree(work, frame);
        for (size_t i = 0; i < QUERIES; i++) {
            duel_check_line(duel, work->from[frame][i], work->to[frame][i], work->own[i],
                            work->peer[i]);
        }
    }
    duel_set_padded(duel, true);
    double times[2];
    bench_time((bench_job[]){{ask_fogline, work}, {ask_embree, work}}, 2, SECONDS_PER_SCENE, times);
    bench_report(run, duel->name, "frame", times[0] / FRAMES, "Embree, dynamic scene",
                 times[1] / FRAMES);
    duel_destroy(duel);
    free(work);
}

static void weigh(const bench_run *run, const char *name, scene_kind kind) {
    if (!bench_wants(run, name)) {
        return;
    }
    scene million = scene_create(kind, 1000000, 1);
    heap heap = {0};
    fogline_world *world = heap_world(&heap);
    scene_add_to_world(&million, world, NULL);
    bench_report_value(run, name, "bytes per obstacle", (double)heap.bytes / (double)million.count);
    fogline_world_destroy(world);
    scene_destroy(&million);
}

void bench_edit(const bench_run *run) {
    if (bench_wants(run, "walls-10k")) {
        time_edits(run);
    }
    weigh(run, "walls-1m", SCENE_WALLS);
    if (run->large) {
        weigh(run, "cylinders-1m", SCENE_CYLINDERS);
        weigh(run, "clustered-1m", SCENE_CLUSTERED);
    }
}
