/* Random single lines. */
#include "duel.h"

#include <stdlib.h>

enum {
    QUERIES = 50000
};

typedef struct segment_work {
    const duel *duel;
    fogline_vec3 from[QUERIES], to[QUERIES];
    bool own[QUERIES], peer[QUERIES];
} segment_work;

static void ask_fogline(void *context) {
    segment_work *work = context;
    for (size_t i = 0; i < QUERIES; i++) {
        fogline_sight_clear(work->duel->world, work->from[i], work->to[i], NULL, &work->own[i]);
    }
}

static void ask_embree(void *context) {
    segment_work *work = context;
    for (size_t i = 0; i < QUERIES; i++) {
        work->peer[i] = embree_is_clear(work->duel->peer, work->from[i], work->to[i]);
    }
}

static void fight(const bench_run *run, duel *duel) {
    segment_work *work = bench_allocate(1, sizeof *work);
    work->duel = duel;
    for (size_t i = 0; i < QUERIES; i++) {
        work->from[i] = duel_eye(duel);
        work->to[i] = duel_target(duel, work->from[i]);
    }
    duel_set_padded(duel, false);
    ask_fogline(work);
    ask_embree(work);
    for (size_t i = 0; i < QUERIES; i++) {
        duel_check_line(duel, work->from[i], work->to[i], work->own[i], work->peer[i]);
    }
    duel_set_padded(duel, true);
    double times[2];
    bench_time((bench_job[]){{ask_fogline, work}, {ask_embree, work}}, 2, SECONDS_PER_SCENE, times);
    bench_report(run, duel->name, "line", times[0] / QUERIES, "Embree rtcOccluded1",
                 times[1] / QUERIES);
    free(work);
}

void bench_segment(const bench_run *run) {
    for_each_duel(run, fight);
}
