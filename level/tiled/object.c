/* Objects, and the templates that they inherit from. */
#include "tiled/model.h"

const char *fogline_class_of(const node *object, const char *fallback) {
    const char *name = fogline_json_name(object, "class", fogline_json_name(object, "type", ""));
    return *name ? name : fallback;
}

properties fogline_properties_of(const node *object) {
    return fogline_read_properties(fogline_json_member(object, "properties"), "name", "value");
}

static void read_points(node list, tiled_shape *shape) {
    shape->point_count = fogline_json_count(&list);
    pixels *points =
        fogline_pool_allocate(&list.at.loader->scratch, shape->point_count, sizeof *points);
    for (size_t i = 0; points && i < shape->point_count; i++) {
        const node point = fogline_json_element(&list, i);
        points[i].x = required_number(&point, "x");
        points[i].y = required_number(&point, "y");
    }
    shape->points = points;
}

/* Overrides what the object itself states. */
static void read_shape(const node *object, tiled_shape *shape) {
    shape->position.x = number_at(object, "x", 0);
    shape->position.y = number_at(object, "y", 0);
    shape->size.x = number_at(object, "width", shape->size.x);
    shape->size.y = number_at(object, "height", shape->size.y);
    shape->rotation = number_at(object, "rotation", shape->rotation);
    if (has_member(object, "polygon")) {
        shape->kind = SHAPE_POLYGON;
        read_points(fogline_json_member(object, "polygon"), shape);
    } else if (has_member(object, "polyline")) {
        shape->kind = SHAPE_POLYLINE;
        read_points(fogline_json_member(object, "polyline"), shape);
    } else if (flag_at(object, "ellipse", false)) {
        shape->kind = SHAPE_ELLIPSE;
    } else if (flag_at(object, "capsule", false)) {
        shape->kind = SHAPE_CAPSULE;
    } else if (flag_at(object, "point", false) || has_member(object, "text")) {
        shape->kind = SHAPE_POINT;
    }
    properties own = fogline_properties_of(object);
    fogline_inherit_properties(&own, &shape->properties);
    shape->properties = own;
}

static const void *read_template(tiled_map *map, const node *root) {
    tiled_object *pattern = fogline_pool_allocate(&root->at.loader->scratch, 1, sizeof *pattern);
    const node entry = fogline_json_member(root, "tileset");
    tileset_range range = entry.json ? fogline_read_tileset_range(map, &entry) : (tileset_range){0};
    const list tilesets = {.items = &range, .count = range.tileset != NULL};
    const node object = fogline_json_required(root, "object");
    if (pattern) {
        *pattern = fogline_read_object(map, &object, &tilesets);
    }
    return pattern;
}

tiled_object fogline_read_object(tiled_map *map, const node *object, const list *tilesets) {
    const node path = fogline_json_member(object, "template");
    const tiled_object *pattern =
        path.json ? fogline_follow_reference(map, path, "template", read_template) : NULL;
    tiled_object result = {
        .name = "", .class_name = "", .shape.properties = fogline_no_properties()};
    if (pattern) {
        result = *pattern;
    }
    result.at = object->at;
    result.id = (uint32_t)fogline_json_whole(fogline_json_member(object, "id"), 0, UINT32_MAX, 0);
    result.name = fogline_json_name(object, "name", result.name);
    result.class_name = fogline_class_of(object, result.class_name);
    read_shape(object, &result.shape);
    const node gid = fogline_json_member(object, "gid");
    if (gid.json) {
        result.tile = fogline_find_tile(
            &gid.at, tilesets, (uint32_t)fogline_json_whole(gid, INT32_MIN, UINT32_MAX, 0));
    }
    return result;
}
