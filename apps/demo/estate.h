#ifndef DEMO_ESTATE_H
#define DEMO_ESTATE_H

#include "common/estate.h"
#include "common/stage.h"

#include <string.h>
#include <unistd.h>

/* Whether the stage is the built-in level, which has dressing and a scripted route of its own. */
static inline bool is_the_estate(const stage *stage) {
    return strcmp(stage->path, ESTATE_NAME) == 0 && access(ESTATE_NAME, F_OK) != 0;
}

#endif
