/* Seeds: tests/level/fixtures/native */
#include "level_trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const trial_file files[] = {{"level", data, size}, text_file(".pgm", "P2 2 2 9 0 1 8 9")};
    try_level(files, 2, trial_options());
    return 0;
}
