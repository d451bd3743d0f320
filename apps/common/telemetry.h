/* Awareness's telemetry as JSON, with actors under their names. */
#ifndef COMMON_TELEMETRY_H
#define COMMON_TELEMETRY_H

#include "common/stage.h"
#include "fogline/targeting.h"

#include <jansson.h>

/* An object with every field of the telemetry, and `seenBy`: the foes that see the player. The
 * lists are in the level's order. Returns NULL, having said why, on failure. */
json_t *json_of_telemetry(const stage *stage, const fogline_awareness *awareness,
                          const fogline_telemetry_query *query);

#endif
