/* FoglineWatch, with which the addon finds the nodes that have changed. Godot has no signal for a
 * shape that is moved or disabled, so each is asked in every tick, which a script is too slow for.
 */
#ifndef FOGLINE_GODOT_WATCH_H
#define FOGLINE_GODOT_WATCH_H

#include "api.h"

extern const script_class watch_class;
extern const method watch_methods[];

#endif
