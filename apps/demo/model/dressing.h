/* Floors, lamps and woods for the built-in estate. None of it blocks sight within the level. */
#ifndef DEMO_DRESSING_H
#define DEMO_DRESSING_H

#include "demo/model/scenery.h"

void dress_floors(scenery *scenery);

void dress_walls(scenery *scenery);

#endif
