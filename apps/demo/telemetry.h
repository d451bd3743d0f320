#ifndef DEMO_TELEMETRY_H
#define DEMO_TELEMETRY_H

#include "common/json.h"
#include "demo/game/game.h"

/* The telemetry of `fogline watch`, and the state of the game. The caller releases it. */
json_t *game_telemetry(const game *game, const fogline_overlay_info *overlay);

#endif
