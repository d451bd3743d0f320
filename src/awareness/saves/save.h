/* What writing and reading a save agree on. docs/save-format.md has the format. */
#ifndef FOGLINE_AWARENESS_SAVES_SAVE_H
#define FOGLINE_AWARENESS_SAVES_SAVE_H

#include "awareness/state.h"
#include "base/save.h"

enum {
    AWARENESS_SAVE_VERSION = 2
};

/* Reads a save as it stands: each array is packed, with its capacity as its count, and each
 * hysteresis pair is two ids. `saved` starts with only its world, and the caller frees it whatever
 * the result. */
fogline_status fogline_read_knowledge(save_reader *reader, bool in_match, knowledge_store *saved);

/* A match keeps fades and counts of teleports too. */
void fogline_write_match_knowledge(save_writer *writer, const fogline_awareness *awareness);

/* For the very actors that it was saved with. */
fogline_status fogline_load_match_knowledge(fogline_awareness *awareness, save_reader *reader);

#endif
