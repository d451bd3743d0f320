#include "support/camera.h"

#include <math.h>

#define NEAREST 1.0F
#define FURTHEST 200.0F

typedef struct axes {
    fogline_vec3 right, up, ahead;
} axes;

static float dot(fogline_vec3 a, fogline_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static fogline_vec3 add_scaled(fogline_vec3 a, float scale, fogline_vec3 b) {
    return (fogline_vec3){a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z};
}

static fogline_vec3 unit(fogline_vec3 a) {
    return add_scaled((fogline_vec3){0}, 1 / sqrtf(dot(a, a)), a);
}

static axes axes_of(const camera *camera) {
    const fogline_vec3 ahead = unit(add_scaled(camera->target, -1, camera->eye));
    const fogline_vec3 right = unit((fogline_vec3){-ahead.z, 0, ahead.x});
    const fogline_vec3 up = {-right.z * ahead.y, right.z * ahead.x - right.x * ahead.z,
                             right.x * ahead.y};
    return (axes){right, up, ahead};
}

/* At a distance of 1. */
static float half_height_of(const camera *camera) {
    return camera->field_degrees > 0 ? tanf(camera->field_degrees * 3.14159265F / 360)
                                     : camera->half_height;
}

static void set_row(float *row, fogline_vec3 axis, fogline_vec3 eye, float scale, float offset) {
    row[0] = scale * axis.x;
    row[4] = scale * axis.y;
    row[8] = scale * axis.z;
    row[12] = offset - scale * dot(axis, eye);
}

void camera_matrix(const camera *camera, float view_projection[16]) {
    const axes axes = axes_of(camera);
    const float half_height = half_height_of(camera);
    const float span = FURTHEST - NEAREST;
    set_row(view_projection, axes.right, camera->eye, 1 / (half_height * camera->aspect), 0);
    set_row(view_projection + 1, axes.up, camera->eye, 1 / half_height, 0);
    if (camera->field_degrees > 0) {
        set_row(view_projection + 2, axes.ahead, camera->eye, (FURTHEST + NEAREST) / span,
                -2 * FURTHEST * NEAREST / span);
        set_row(view_projection + 3, axes.ahead, camera->eye, 1, 0);
    } else {
        set_row(view_projection + 2, axes.ahead, camera->eye, 2 / span,
                -(FURTHEST + NEAREST) / span);
        set_row(view_projection + 3, axes.ahead, camera->eye, 0, 1);
    }
}

static float apply_row(const float *row, fogline_vec3 point) {
    return row[0] * point.x + row[4] * point.y + row[8] * point.z + row[12];
}

fogline_vec3 camera_project(const float view_projection[16], fogline_vec3 point) {
    const float w = apply_row(view_projection + 3, point);
    return (fogline_vec3){apply_row(view_projection, point) / w,
                          apply_row(view_projection + 1, point) / w,
                          apply_row(view_projection + 2, point) / w / 2 + 0.5F};
}

void camera_ray(const camera *camera, float x, float y, fogline_vec3 *origin,
                fogline_vec3 *direction) {
    const axes axes = axes_of(camera);
    const float half_height = half_height_of(camera);
    *origin = camera->eye;
    *direction = axes.ahead;
    fogline_vec3 *moved = camera->field_degrees > 0 ? direction : origin;
    *moved = add_scaled(*moved, x * half_height * camera->aspect, axes.right);
    *moved = add_scaled(*moved, y * half_height, axes.up);
}
