/* What a bulk call and a single one cost in C, for the bindings' benchmarks to compare with.
 *
 * It writes its scene into the current folder: the world as world.save, and the lines' starts and
 * then their ends as lines.bin. It prints the nanoseconds for each line in bulk and one by one, as
 * the best of its rounds, and how many lines are clear. */
#include "fogline/fogline.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    CYLINDERS = 1000,
    LINES = 10000,
    ROUNDS = 2000, /* in every language, because later rounds are quicker */
    SIDE = 128,
    REACH = 14
};

static fogline_vec3 ends[2][LINES];
static bool clear[LINES];

static void require(bool is_well) {
    if (!is_well) {
        (void)fputs("fogline-call-cost: a call or a write failed\n", stderr);
        exit(EXIT_FAILURE);
    }
}

static float random_below(float limit) {
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return limit * (float)(state >> 8) / 16777216;
}

static void write_file(const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static fogline_world *make_scene(void) {
    fogline_world *world;
    require(fogline_world_create(NULL, &world) == FOGLINE_OK);
    for (int i = 0; i < CYLINDERS; i++) {
        const float x = random_below(SIDE);
        const fogline_vec2 centre = {x, random_below(SIDE)};
        require(fogline_world_add_cylinder(world, centre, 0.5F, NULL, NULL) == FOGLINE_OK);
    }
    for (int i = 0; i < LINES; i++) {
        const float x = random_below(SIDE);
        const float z = random_below(SIDE);
        const float across = random_below(2 * REACH) - REACH;
        ends[0][i] = (fogline_vec3){x, 1, z};
        ends[1][i] = (fogline_vec3){x + across, 1, z + random_below(2 * REACH) - REACH};
    }
    static uint8_t save[1 << 20];
    size_t size;
    require(fogline_match_save(world, NULL, NULL, save, sizeof save, &size) == FOGLINE_OK);
    write_file("world.save", save, size);
    write_file("lines.bin", ends, sizeof ends);
    return world;
}

static void in_bulk(const fogline_world *world) {
    require(fogline_sight_clear_many(world, ends[0], ends[1], LINES, sizeof **ends, NULL, clear) ==
            FOGLINE_OK);
}

static void one_by_one(const fogline_world *world) {
    for (int i = 0; i < LINES; i++) {
        require(fogline_sight_clear(world, ends[0][i], ends[1][i], NULL, &clear[i]) == FOGLINE_OK);
    }
}

static double nanoseconds_a_line(void (*job)(const fogline_world *), const fogline_world *world) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const clock_t start = clock();
        job(world);
        best = fmin(best, (double)(clock() - start));
    }
    return best * 1e9 / CLOCKS_PER_SEC / LINES;
}

int main(void) {
    fogline_world *world = make_scene();
    const double bulk = nanoseconds_a_line(in_bulk, world);
    const double single = nanoseconds_a_line(one_by_one, world);
    int count = 0;
    for (int i = 0; i < LINES; i++) {
        count += clear[i];
    }
    printf("%.1f %.1f %d\n", bulk, single, count);
    fogline_world_destroy(world);
    return 0;
}
