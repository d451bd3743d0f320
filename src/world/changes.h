/* Where the world has changed of late. */
#ifndef FOGLINE_WORLD_CHANGES_H
#define FOGLINE_WORLD_CHANGES_H

#include "fogline/base.h"

enum {
    CHANGE_LOG_LENGTH = 1024
};

/* An obstacle also bears the revision of its last change, so the index can still tell of a change
 * that has left the log. It cannot tell of the place that an obstacle has left, or of a layer. */
typedef enum change_kind {
    CHANGE_IN_INDEX,
    CHANGE_IN_LOG_ONLY
} change_kind;

typedef struct change_log {
    uint64_t revision;  /* of the newest change, which is at this modulo the length */
    uint64_t forgotten; /* the newest revision of which nothing can tell any more */
    fogline_rect areas[CHANGE_LOG_LENGTH];
    uint8_t kinds[CHANGE_LOG_LENGTH];
} change_log;

/* Returns the new revision. The area need not include the padding. */
uint64_t fogline_log_change(change_log *log, fogline_rect area, change_kind kind);

#endif
