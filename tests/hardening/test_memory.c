#include "hardening/game.h"
#include "support/heap.h"
#include "support/worlds.h"

static uint64_t play_on(heap *heap, size_t *refusals) {
    fogline_world_options options = options_for(FOGLINE_SIMD_BEST, 0.08F);
    options.allocator = heap_allocator(heap);
    game game = game_open(&options);
    uint64_t hash = 0;
    for (int tick = 0; tick < 2; tick++) {
        game_move_actors(&game);
        game_update(&game);
        hash = 3 * hash + game_ask(&game, &game.refusals);
    }
    game_close(&game);
    assert_int_equal(heap->bytes, 0);
    assert_in_range(game.refusals, 0, heap->failing != 0);
    *refusals += game.refusals;
    return hash;
}

TEST(whichever_allocation_fails_the_game_ends_the_same_and_leaks_nothing) {
    heap plenty = {0};
    size_t refusals = 0;
    const uint64_t expected = play_on(&plenty, &refusals);
    for (size_t failing = 1; failing <= plenty.allocations; failing++) {
        assert_int_equal(play_on(&(heap){.failing = failing}, &refusals), expected);
    }
    /* Not every one: the world does without retuning its index. */
    assert_true(refusals > plenty.allocations * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whichever_allocation_fails_the_game_ends_the_same_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
