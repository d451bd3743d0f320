/* `make sanitize` runs this under ThreadSanitizer. tests/scenario covers the task path. */
#include "hardening/game.h"
#include "support/worlds.h"

#include <pthread.h>

enum {
    READERS = 4
};

typedef struct reader {
    pthread_t thread;
    const game *game;
    size_t refusals;
    uint64_t hash;
} reader;

static void *ask(void *data) {
    reader *reader = data;
    reader->hash = game_ask(reader->game, &reader->refusals);
    return NULL;
}

/* The threads go first, so that they would be the ones to fill any cache. */
static void assert_readers_agree(game *game) {
    reader readers[READERS];
    for (size_t i = 0; i < READERS; i++) {
        readers[i] = (reader){.game = game};
        assert_int_equal(pthread_create(&readers[i].thread, NULL, ask, &readers[i]), 0);
    }
    for (size_t i = 0; i < READERS; i++) {
        assert_int_equal(pthread_join(readers[i].thread, NULL), 0);
    }
    const uint64_t expected = game_ask(game, &game->refusals);
    for (size_t i = 0; i < READERS; i++) {
        assert_int_equal(readers[i].hash, expected);
    }
}

TEST(many_threads_may_query_at_once_after_an_update_and_after_an_edit) {
    FOR_EACH_SIMD(simd) {
        const fogline_world_options options = options_for(simd, 0.08F);
        game game = game_open(&options);
        for (int tick = 0; tick < 3; tick++) {
            game_move_actors(&game);
            game_update(&game);
            assert_readers_agree(&game);
            game_move_actors(&game);
            add_thin_wall(game.world, 4, 5 * (float)tick, 9, 12);
            assert_readers_agree(&game);
        }
        game_close(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_threads_may_query_at_once_after_an_update_and_after_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
