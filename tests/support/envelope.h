/* Forging saves, to test what lies behind their checksums. Link zlib. */
#ifndef SUPPORT_ENVELOPE_H
#define SUPPORT_ENVELOPE_H

#include <stddef.h>
#include <stdint.h>
#include <zlib.h>

/* Places in the bytes, from docs/save-format.md. */
enum {
    ENVELOPE_KIND_AT = 4,
    ENVELOPE_VERSION_AT = 8,
    ENVELOPE_LENGTH_AT = 12,
    ENVELOPE_HEADER_SUM_AT = 20,
    ENVELOPE_BODY_AT = 24,
    ENVELOPE_BYTES = 28
};

static inline void put_little_endian(uint8_t *bytes, uint64_t value, size_t width) {
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

/* Makes the length and both checksums right. The save has at least ENVELOPE_BYTES. */
static inline void mend_envelope(uint8_t *save, size_t size) {
    put_little_endian(save + ENVELOPE_LENGTH_AT, size, 8);
    put_little_endian(save + ENVELOPE_HEADER_SUM_AT, crc32_z(0, save, ENVELOPE_HEADER_SUM_AT), 4);
    put_little_endian(save + size - 4, crc32_z(0, save, size - 4), 4);
}

#endif
