/* Seeds: tests/level/fixtures/ldtk
 * The input is tried as a project, and then as the level file of one. */
#include "level_trial.h"

static const char project[] =
    "{\"jsonVersion\": \"1\", \"levels\": [{\"externalRelPath\": \"a.ldtkl\"}], \"defs\": "
    "{\"layers\": [{\"uid\": 2, \"intGridValues\": [{\"value\": 2, \"identifier\": \"wall\"}]}]}}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fogline_level_options options = trial_options();
    try_level(&(trial_file){"project", data, size}, 1, options);
    try_level((trial_file[]){text_file("project", project), {".ldtkl", data, size}}, 2, options);
    options.level = "Above/Yard";
    options.walls = (const char *[]){"Wall_tops", "Crate", "Collisions:1-2,stone"};
    options.wall_count = 3;
    try_level(&(trial_file){"project", data, size}, 1, options);
    return 0;
}
