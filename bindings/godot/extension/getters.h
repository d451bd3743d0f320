/* Calls the getters of Godot's nodes directly, without a Variant or a search by name. */
#ifndef FOGLINE_GODOT_GETTERS_H
#define FOGLINE_GODOT_GETTERS_H

#include "engine.h"

typedef struct getter {
    GDExtensionMethodBindPtr method; /* NULL if there is none */
    variant_type type;
} getter;

/* Room for the largest result, a Transform3D. Start with all zeros. It holds a reference to a
 * resource or an array, so that Godot cannot reuse the address: equal bits mean the same value. */
typedef struct getter_result {
    uint64_t words[6];
} getter_result;

/* Only the getters that the addon's sources use are known. */
getter getter_find(const variant *object, const char *name);

/* Returns whether the result has changed. */
bool getter_call(getter getter, GDExtensionObjectPtr object, getter_result *result);

void getter_free_result(getter getter, getter_result *result);

#endif
