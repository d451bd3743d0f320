#include "demo/model/mesh.h"

#include "common/complain.h"

#include <stdlib.h>

uint32_t mix_rgb(uint32_t a, uint32_t b, float share) {
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const float value =
            mix((float)(a >> shift & 255), (float)(b >> shift & 255), clamp(share, 0, 1));
        result |= (uint32_t)value << shift;
    }
    return result;
}

void mesh_destroy(mesh *mesh) {
    free(mesh->vertices);
}

void mesh_reverse(mesh *mesh) {
    for (size_t first = 0; 2 * first + 3 < mesh->count; first += 3) {
        for (size_t corner = 0; corner < 3; corner++) {
            vertex *last = &mesh->vertices[mesh->count - 3 - first + corner];
            const vertex spare = *last;
            *last = mesh->vertices[first + corner];
            mesh->vertices[first + corner] = spare;
        }
    }
}

void mesh_paint(mesh *mesh, uint32_t rgb, surface surface) {
    mesh->colour = rgba(rgb, 1);
    mesh->surface = surface;
}

vertex *mesh_vertex(mesh *mesh, vec3 position, vec3 normal) {
    if (mesh->count == mesh->capacity) {
        mesh->capacity = 2 * mesh->capacity + 1024;
        mesh->vertices = reallocate(mesh->vertices, mesh->capacity, sizeof(vertex));
    }
    const bool upright = fabsf(normal.y) < 0.5F;
    const float u = upright ? dot(flat(position), beside(unit(flat(normal)))) : position.x;
    const float v = upright ? position.y : position.z;
    mesh->vertices[mesh->count] = (vertex){.position = position,
                                           .normal = normal,
                                           .u = u / SURFACE_UNITS,
                                           .v = v / SURFACE_UNITS,
                                           .surface = (float)mesh->surface,
                                           .rise = position.y - mesh->ground,
                                           .colour = mesh->colour};
    return &mesh->vertices[mesh->count++];
}

void mesh_face(mesh *mesh, const vec3 *corners, size_t count, vec3 behind) {
    for (size_t i = 2; i < count; i++) {
        const vec3 area =
            cross(between3(corners[0], corners[i - 1]), between3(corners[0], corners[i]));
        if (dot3(area, area) == 0) {
            continue;
        }
        const bool reversed = dot3(area, between3(behind, corners[0])) < 0;
        const vec3 normal = unit3(reversed ? between3(area, (vec3){0}) : area);
        mesh_vertex(mesh, corners[0], normal);
        mesh_vertex(mesh, corners[reversed ? i : i - 1], normal);
        mesh_vertex(mesh, corners[reversed ? i - 1 : i], normal);
    }
}

static void join_ends(mesh *mesh, const vec3 first[4], const vec3 last[4]) {
    const vec3 middle = advance3(first[0], between3(first[0], last[2]), 0.5F);
    mesh_face(mesh, first, 4, middle);
    mesh_face(mesh, last, 4, middle);
    for (int i = 0; i < 4; i++) {
        const int next = (i + 1) % 4;
        mesh_face(mesh, (vec3[]){first[i], first[next], last[next], last[i]}, 4, middle);
    }
}

void mesh_slab(mesh *mesh, vec3 a, vec3 b, float radius, float height) {
    const vec3 side = lift(beside(unit(between(flat(a), flat(b)))), 0);
    vec3 ends[2][4];
    for (int i = 0; i < 4; i++) {
        const float offset = i == 0 || i == 3 ? radius : -radius;
        ends[0][i] = raised(advance3(a, side, offset), i < 2 ? 0 : height);
        ends[1][i] = raised(advance3(b, side, offset), i < 2 ? 0 : height);
    }
    join_ends(mesh, ends[0], ends[1]);
}

void mesh_rod(mesh *mesh, vec3 a, vec3 b, float radius_a, float radius_b) {
    const vec3 along = unit3(between3(a, b));
    const vec3 side = lift(beside(unit(flat(along))), 0);
    const vec3 over = cross(side, along);
    vec3 ends[2][4];
    for (int i = 0; i < 4; i++) {
        const vec3 out =
            advance3(advance3((vec3){0}, side, i == 0 || i == 3 ? 1 : -1), over, i < 2 ? 1 : -1);
        ends[0][i] = advance3(a, out, radius_a);
        ends[1][i] = advance3(b, out, radius_b);
    }
    join_ends(mesh, ends[0], ends[1]);
}

static vec3 on_ring(vec3 base, ring ring, vec2 direction) {
    return lift(advance(flat(base), direction, ring.radius), base.y + ring.y);
}

void mesh_lathe(mesh *mesh, vec3 base, const ring *rings, size_t count, int sides, float twist) {
    for (int side = 0; side < sides; side++) {
        const vec2 from = heading(twist + TURN * (float)side / (float)sides);
        const vec2 to = heading(twist + TURN * (float)(side + 1) / (float)sides);
        for (size_t i = 1; i < count; i++) {
            const ring low = rings[i - 1];
            const ring high = rings[i];
            const ring inside = {low.radius - (high.y - low.y), low.y + (high.radius - low.radius)};
            const vec3 corners[] = {on_ring(base, low, from), on_ring(base, low, to),
                                    on_ring(base, high, to), on_ring(base, high, from)};
            mesh_face(mesh, corners, 4, on_ring(base, inside, from));
        }
    }
}

void mesh_ball(mesh *mesh, vec3 centre, float radius, int sides) {
    const float r = radius;
    MESH_LATHE(mesh, centre, sides, centre.y, {0, -r}, {0.65F * r, -0.76F * r}, {r, -0.2F * r},
               {0.92F * r, 0.38F * r}, {0.52F * r, 0.85F * r}, {0, r});
}
