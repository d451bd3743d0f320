/* Whether a narrow place leads anywhere. Most do not: a wall that overshoots another makes a
 * pocket, and a wall drawn as two lines makes a channel. */
#ifndef FOGLINE_CHECK_PASSAGE_H
#define FOGLINE_CHECK_PASSAGE_H

#include "check/survey.h"

typedef struct narrows {
    spot middle;
    spot across; /* of unit length, from one side to the other */
    double width;
} narrows;

/* Whether the narrows look onto open ground on both sides. If so, gives a clear line through. */
bool fogline_find_passage(const survey *survey, narrows narrows, fogline_vec3 *from,
                          fogline_vec3 *to);

#endif
