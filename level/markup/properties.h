/* The custom properties that Fogline understands, in Tiled and LDtk alike. */
#ifndef FOGLINE_LEVEL_PROPERTIES_H
#define FOGLINE_LEVEL_PROPERTIES_H

#include "base/json.h"

typedef enum property {
    PROPERTY_BLOCKS_SIGHT,
    PROPERTY_SOLID,
    PROPERTY_COLLIDES,
    PROPERTY_DOOR,
    PROPERTY_OPEN,
    PROPERTY_OPEN_DIAGONALS,
    PROPERTY_BASE,
    PROPERTY_HEIGHT,
    PROPERTY_THICKNESS,
    PROPERTY_CHANNELS,
    PROPERTY_START,
    PROPERTY_ACTOR,
    PROPERTY_TEAM,
    PROPERTY_FACING,
    PROPERTY_RANGE,
    PROPERTY_CONE,
    PROPERTY_COUNT
} property;

/* NaN for one that is not set. A flag is 0 or 1. */
typedef struct properties {
    double values[PROPERTY_COUNT];
} properties;

/* Reads a list of objects that each hold a name and a value, or one object of values by name. */
properties fogline_read_properties(node list, const char *name_key, const char *value_key);

properties fogline_no_properties(void);

/* Fills in what `own` does not set. */
void fogline_inherit_properties(properties *own, const properties *from);

const char *fogline_property_name(property which);

static inline bool is_on(const properties *set, property which) {
    return set->values[which] == 1;
}

static inline bool is_off(const properties *set, property which) {
    return set->values[which] == 0;
}

double fogline_property_or(const properties *set, property which, double fallback);

/* A blocker's span, channels and door. */
blocker_traits fogline_traits_from(const properties *set, const char *name);

#endif
