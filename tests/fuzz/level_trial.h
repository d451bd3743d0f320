/* What the readers' targets ask of any input: it is refused with a cause, or it gives a level that
 * a world accepts and that converts without loss. */
#ifndef FUZZ_LEVEL_TRIAL_H
#define FUZZ_LEVEL_TRIAL_H

#include "fogline/level.h"
#include "fuzz.h"

#include <string.h>

typedef struct trial_file {
    const char *ending; /* of the paths that it is found at */
    const void *bytes;
    size_t size;
} trial_file;

static inline trial_file text_file(const char *ending, const char *text) {
    return (trial_file){ending, text, strlen(text)};
}

/* Loads the first file, with the others for it to refer to. The disk is never read. */
void try_level(const trial_file *files, size_t count, fogline_level_options options);

fogline_level_options trial_options(void);

#endif
