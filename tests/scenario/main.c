/* Prints the scenario's hash, which is the same everywhere. */
#include "scenario/scenario.h"
#include "thread_pool.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_WORKERS 256

static bool find_simd(const char *name, fogline_simd *simd) {
    for (int i = FOGLINE_SIMD_BEST; i <= FOGLINE_SIMD_WASM; i++) {
        *simd = (fogline_simd)i;
        if (strcmp(name, fogline_simd_name(*simd)) == 0) {
            return true;
        }
    }
    return false;
}

static int print_hash(uint64_t hash) {
    if (hash == 0) {
        fputs("fogline-scenario: a call failed\n", stderr);
        return 1;
    }
    printf("%016" PRIx64 "\n", hash);
    return 0;
}

int main(int argc, char **argv) {
    fogline_simd simd = FOGLINE_SIMD_BEST;
    char *rest = NULL;
    const long workers = argc > 2 ? strtol(argv[2], &rest, 10) : 1;
    if (argc > 3 || (argc > 1 && !find_simd(argv[1], &simd)) || (rest && *rest) || workers < 1 ||
        workers > MAX_WORKERS) {
        fputs("usage: fogline-scenario [best|scalar|sse2|avx2|neon [WORKERS]]\n", stderr);
        return 2;
    }
    if (!fogline_simd_is_available(simd)) {
        fprintf(stderr, "fogline-scenario: %s is not available here\n", fogline_simd_name(simd));
        return 1;
    }
    if (workers == 1) {
        return print_hash(scenario_run(simd, NULL));
    }
    thread_pool *pool = thread_pool_create((size_t)workers);
    if (!pool) {
        fputs("fogline-scenario: cannot start the workers\n", stderr);
        return 1;
    }
    const fogline_tasks tasks = thread_pool_tasks(pool);
    const uint64_t hash = scenario_run(simd, &tasks);
    thread_pool_destroy(pool);
    return print_hash(hash);
}
