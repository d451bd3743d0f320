/* What writing and reading a save agree on. docs/awareness.md has the format. */
#ifndef FOGLINE_AWARENESS_SAVE_H
#define FOGLINE_AWARENESS_SAVE_H

#include "awareness/state.h"
#include "base/save.h"

enum {
    AWARENESS_SAVE_VERSION = 1
};

/* Reads a save as it stands: each array is packed, with its capacity as its count, and the holds
 * are pairs of ids. The caller frees `saved` whatever the result. */
fogline_status fogline_read_recollection(const fogline_allocator *allocator, const void *bytes,
                                         size_t size, recollection *saved);

#endif
