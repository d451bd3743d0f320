/* The envelope of every save, and little-endian numbers inside it. See docs/save-format.md. */
#ifndef FOGLINE_BASE_SAVE_H
#define FOGLINE_BASE_SAVE_H

#include "fogline/base.h"

#include <string.h>

typedef enum save_kind {
    SAVE_OF_GRID = 1,
    SAVE_OF_AWARENESS = 2
} save_kind;

typedef struct save_writer {
    uint8_t *bytes; /* NULL while it only measures */
    uint64_t length;
} save_writer;

/* Reading past the end gives zeros and sets `overrun`, so a run of reads needs one check. */
typedef struct save_reader {
    const uint8_t *bytes;
    size_t left;
    uint32_t version;
    bool overrun;
} save_reader;

/* Must write the same each time. */
typedef void save_body(save_writer *writer, const void *object);

/* Measures the body, sets `size`, and writes the whole save if there is a buffer with room. */
fogline_status fogline_write_save(save_kind kind, uint32_t version, save_body *body,
                                  const void *object, void *buffer, size_t capacity, size_t *size);

/* Checks the envelope and gives a reader of the body, whose version is from 1 to `newest`. The body
 * may still be hostile: a checksum is easy to forge. */
fogline_status fogline_open_save(save_kind kind, uint32_t newest, const void *save, size_t size,
                                 save_reader *reader);

/* Corrupt unless exactly the whole body was read. */
static inline fogline_status close_save(const save_reader *reader) {
    return reader->overrun || reader->left > 0 ? FOGLINE_ERROR_SAVE_CORRUPT : FOGLINE_OK;
}

/* The low `width` bytes of the value. */
static inline void save_number(save_writer *writer, uint64_t value, size_t width) {
    if (writer->bytes) {
        uint8_t *bytes = writer->bytes + writer->length;
        for (size_t i = 0; i < width; i++) {
            bytes[i] = (uint8_t)(value >> (8 * i));
        }
    }
    writer->length += width;
}

static inline uint64_t load_number(save_reader *reader, size_t width) {
    if (reader->left < width) {
        reader->overrun = true;
        reader->left = 0;
        return 0;
    }
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value |= (uint64_t)reader->bytes[i] << (8 * i);
    }
    reader->bytes += width;
    reader->left -= width;
    return value;
}

static inline void save_u8(save_writer *writer, uint8_t value) {
    save_number(writer, value, sizeof value);
}

static inline void save_u32(save_writer *writer, uint32_t value) {
    save_number(writer, value, sizeof value);
}

static inline void save_u64(save_writer *writer, uint64_t value) {
    save_number(writer, value, sizeof value);
}

static inline void save_float(save_writer *writer, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    save_u32(writer, bits);
}

static inline uint8_t load_u8(save_reader *reader) {
    return (uint8_t)load_number(reader, sizeof(uint8_t));
}

static inline uint32_t load_u32(save_reader *reader) {
    return (uint32_t)load_number(reader, sizeof(uint32_t));
}

static inline uint64_t load_u64(save_reader *reader) {
    return load_number(reader, sizeof(uint64_t));
}

/* May be NaN or infinite. */
static inline float load_float(save_reader *reader) {
    const uint32_t bits = load_u32(reader);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
