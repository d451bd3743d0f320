/* Triangles, and the few shapes that everything is modelled from. */
#ifndef DEMO_MESH_H
#define DEMO_MESH_H

#include "demo/model/surfaces.h"
#include "demo/vector.h"

typedef struct colour {
    uint8_t red, green, blue, alpha;
} colour;

/* From 0xRRGGBB. */
static inline colour rgba(uint32_t rgb, float alpha) {
    return (colour){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb,
                    (uint8_t)(255 * clamp(alpha, 0, 1))};
}

uint32_t mix_rgb(uint32_t a, uint32_t b, float share);

typedef struct vertex {
    vec3 position;
    vec3 normal;
    float u, v, surface;
    float rise; /* above the ground */
    colour colour;
} vertex;

/* Start with {0}. Shapes are added in the current paint. */
typedef struct mesh {
    vertex *vertices;
    size_t count, capacity;
    colour colour;
    surface surface;
    float ground; /* the height under the shape */
} mesh;

void mesh_destroy(mesh *mesh);

/* Puts the triangles in the opposite order. */
void mesh_reverse(mesh *mesh);

/* Opaque. */
void mesh_paint(mesh *mesh, uint32_t rgb, surface surface);

/* Three make a triangle, which is seen from where they run anticlockwise. */
vertex *mesh_vertex(mesh *mesh, vec3 position, vec3 normal);

/* A flat convex face that looks away from `behind`. */
void mesh_face(mesh *mesh, const vec3 *corners, size_t count, vec3 behind);

/* An upright box from a to b with level ends, its top `height` above each. */
void mesh_slab(mesh *mesh, vec3 a, vec3 b, float radius, float height);

/* A square rod that may taper. */
void mesh_rod(mesh *mesh, vec3 a, vec3 b, float radius_a, float radius_b);

/* A profile turned about the vertical through `base`. It runs upward or inward. */
typedef struct ring {
    float radius, y;
} ring;

void mesh_lathe(mesh *mesh, vec3 base, const ring *rings, size_t count, int sides, float twist);

#define MESH_LATHE(mesh, base, sides, twist, ...)                                                  \
    mesh_lathe(mesh, base, (const ring[]){__VA_ARGS__},                                            \
               sizeof((const ring[]){__VA_ARGS__}) / sizeof(ring), sides, twist)

void mesh_ball(mesh *mesh, vec3 centre, float radius, int sides);

#endif
