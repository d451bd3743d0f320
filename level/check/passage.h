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

/* Looks for a clear line through the narrows that reaches open ground on both sides. */
bool fogline_find_passage(const survey *survey, narrows narrows, fogline_vec3 *from,
                          fogline_vec3 *to);

#endif
