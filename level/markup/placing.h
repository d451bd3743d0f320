/* Turns what a designer marked into tile layers, the start and actors. */
#ifndef FOGLINE_LEVEL_PLACING_H
#define FOGLINE_LEVEL_PLACING_H

#include "markup/choice.h"

/* The cells that a wall with these marks goes into. Layers that are alike share theirs, since sight
 * could slip through the seams between two. NULL on failure. */
uint8_t *fogline_cells_for(const place *at, const fogline_layout *layout, const char *layer_name,
                           const marks *marks);

/* An object or an entity that may be the start or an actor. */
typedef struct person {
    const char *name, *class_name;
    const properties *properties;
    fogline_vec2 position;
} person;

/* Returns whether it is either, and places it in the second pass. */
bool fogline_place_person(const place *at, wall_choice *choice, person person);

#endif
