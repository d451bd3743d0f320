#include "getters.h"

#include <string.h>

/* Godot finds a method by the hash of its signature, and keeps old hashes working. These are from
 * `godot --dump-extension-api`, and differ only by the type of the result. */
#define GIVES_BOOL VARIANT(BOOL), 36873697
#define GIVES_INT VARIANT(INT), 3905245786
#define GIVES_FLOAT VARIANT(FLOAT), 1740695150
#define GIVES_POLYGON VARIANT(PACKED_VECTOR2_ARRAY), 2961356807

static const struct {
    const char *class_name, *name;
    variant_type type;
    GDExtensionInt hash;
} known[] = {
    {"Node", "get_process_mode", VARIANT(INT), 739966102},

    {"CanvasItem", "get_global_transform", VARIANT(TRANSFORM2D), 3814499831},
    {"CanvasItem", "is_visible", GIVES_BOOL},
    {"CanvasLayer", "is_visible", GIVES_BOOL},
    {"CollisionObject2D", "get_collision_layer", GIVES_INT},
    {"CollisionObject2D", "get_disable_mode", VARIANT(INT), 3172846349},
    {"CollisionShape2D", "get_shape", VARIANT(OBJECT), 522005891},
    {"CollisionShape2D", "is_disabled", GIVES_BOOL},
    {"CollisionPolygon2D", "get_polygon", GIVES_POLYGON},
    {"CollisionPolygon2D", "is_disabled", GIVES_BOOL},
    {"LightOccluder2D", "get_occluder_light_mask", GIVES_INT},
    {"LightOccluder2D", "get_occluder_polygon", VARIANT(OBJECT), 3962317075},
    {"OccluderPolygon2D", "is_closed", GIVES_BOOL},
    {"TileMapLayer", "get_tile_set", VARIANT(OBJECT), 2678226422},
    {"TileMapLayer", "is_collision_enabled", GIVES_BOOL},
    {"TileMapLayer", "is_enabled", GIVES_BOOL},
    {"TileMapLayer", "is_occlusion_enabled", GIVES_BOOL},

    {"Node3D", "get_global_transform", VARIANT(TRANSFORM3D), 3229777777},
    {"Node3D", "is_visible", GIVES_BOOL},
    {"CollisionObject3D", "get_collision_layer", GIVES_INT},
    {"CollisionObject3D", "get_disable_mode", VARIANT(INT), 410164780},
    {"CollisionShape3D", "get_shape", VARIANT(OBJECT), 3214262478},
    {"CollisionShape3D", "is_disabled", GIVES_BOOL},
    {"CollisionPolygon3D", "get_depth", GIVES_FLOAT},
    {"CollisionPolygon3D", "get_polygon", GIVES_POLYGON},
    {"CollisionPolygon3D", "is_disabled", GIVES_BOOL},
    {"CSGShape3D", "get_base", VARIANT(RID), 2944877500},
    {"CSGShape3D", "get_collision_layer", GIVES_INT},
    {"CSGShape3D", "is_using_collision", GIVES_BOOL},
    {"GridMap", "get_cell_scale", GIVES_FLOAT},
    {"GridMap", "get_cell_size", VARIANT(VECTOR3), 3360562783},
    {"GridMap", "get_center_x", GIVES_BOOL},
    {"GridMap", "get_center_y", GIVES_BOOL},
    {"GridMap", "get_center_z", GIVES_BOOL},
    {"GridMap", "get_collision_layer", GIVES_INT},
    {"GridMap", "get_mesh_library", VARIANT(OBJECT), 3350993772},
};

/* For a method that gives a bool. `argument` may be NULL. */
static bool ask(const variant *object, const char *question, const variant *argument) {
    engine_string method = string_new(VARIANT(STRING_NAME), question);
    const GDExtensionConstVariantPtr arguments[] = {argument};
    variant answer;
    GDExtensionCallError error;
    engine.variant_call((variant *)object, &method, arguments, argument != NULL, &answer, &error);
    string_free(VARIANT(STRING_NAME), &method);
    return error.error == GDEXTENSION_CALL_OK && *(const bool *)variant_contents(&answer);
}

static bool is_of_class(const variant *object, const char *class_name) {
    variant name = variant_from_text(VARIANT(STRING), class_name);
    const bool is = ask(object, "is_class", &name);
    engine.variant_destroy(&name);
    return is;
}

getter getter_find(const variant *object, const char *name) {
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (strcmp(name, known[i].name) == 0 && is_of_class(object, known[i].class_name)) {
            engine_string owner = string_new(VARIANT(STRING_NAME), known[i].class_name);
            engine_string method = string_new(VARIANT(STRING_NAME), name);
            const getter found = {engine.classdb_get_method_bind(&owner, &method, known[i].hash),
                                  known[i].type};
            string_free(VARIANT(STRING_NAME), &owner);
            string_free(VARIANT(STRING_NAME), &method);
            return found;
        }
    }
    return (getter){0};
}

bool getter_call(getter getter, GDExtensionObjectPtr object, getter_result *result) {
    const getter_result before = *result;
    engine.object_method_bind_ptrcall(getter.method, object, NULL, result);
    return memcmp(&before, result, sizeof before) != 0;
}

void getter_free_result(getter getter, getter_result *result) {
    if (getter.type == VARIANT(PACKED_VECTOR2_ARRAY)) {
        engine.variant_get_ptr_destructor(getter.type)(result);
    } else if (getter.type == VARIANT(OBJECT) && result->words[0] != 0) {
        /* The Variant takes over, and frees the resource if nothing else holds it. */
        variant resource = variant_from(VARIANT(OBJECT), result);
        ask(&resource, "unreference", NULL);
        engine.variant_destroy(&resource);
    }
}
