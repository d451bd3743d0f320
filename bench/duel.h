/* One scene in both Fogline and Embree, for the benchmarks of lines and rays. */
#ifndef BENCH_DUEL_H
#define BENCH_DUEL_H

#include "embree_packets.h"
#include "embree_peer.h"
#include "fogline/fogline.h"
#include "harness.h"

#define LONGEST_QUERY 18.0F
#define SECONDS_PER_SCENE 1.5

typedef struct duel {
    const char *name;
    fogline_world *world;
    scene scene;
    fogline_rect area;
    bool is_clustered;
    RTCDevice device;
    RTCScene peer;
    rng rng;
} duel;

/* Calls `fight` on each scene that the run asks for. */
void for_each_duel(const bench_run *run, void (*fight)(const bench_run *run, duel *duel));

void duel_destroy(duel *duel);

/* An eye outside every blocker. Among clusters, half of the eyes are in one. */
fogline_vec3 duel_eye(duel *duel);

/* Up to LONGEST_QUERY from the eye, anywhere. */
fogline_vec3 duel_target(duel *duel, fogline_vec3 eye);

/* Embree knows no padding, so answers are compared without it. */
void duel_set_padded(duel *duel, bool padded);

/* Exits unless the answers agree, or the line is a graze: its answer changes when it is nudged. */
void duel_check_line(const duel *duel, fogline_vec3 from, fogline_vec3 to, bool own_answer,
                     bool peer_answer);

/* Times `own` against `peer` in each form, with the same context, and reports the best. */
void duel_time_forms(const bench_run *run, const duel *duel, const char *unit, size_t units,
                     bench_job own, void (*peer)(void *context, ray_form form));

#endif
