/* Seeds: tests/level/fixtures/heightmap */
#include "level_trial.h"

#include <zlib.h>

/* Without this, nearly every changed PNG would stop at its first checksum. */
static void mend_checksums(uint8_t *png, size_t size) {
    for (size_t at = 8; size > 8 && png[0] == 0x89 && size - at >= 12;) {
        const size_t length = (size_t)png[at + 2] << 8 | png[at + 3];
        if (length > size - at - 12) {
            return;
        }
        const uLong sum = crc32(0, png + at + 4, (uInt)length + 4);
        at += length + 8;
        for (int shift = 24; shift >= 0; shift -= 8) {
            png[at++] = (uint8_t)(sum >> shift);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *picture = malloc(size + !size);
    REQUIRE(picture);
    mend_checksums(memcpy(picture, data, size), size);
    fogline_level_options options = trial_options();
    options.cell_size = (fogline_vec2){2, 3};
    options.height_scale = 0.5F;
    try_level(&(trial_file){"level", picture, size}, 1, options);
    options.height_encoding = FOGLINE_HEIGHTS_TERRAIN_RGB;
    try_level(&(trial_file){"level", picture, size}, 1, options);
    free(picture);
    return 0;
}
