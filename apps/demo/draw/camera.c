#include "demo/draw/camera.h"

#define PITCH 0.76F       /* radians below the horizon */
#define HALF_HEIGHT 10.6F /* units of the view at the target */
#define WIDEST 2.4F       /* a wider window shows less from top to bottom instead */
#define DISTANCE 34.0F
#define NEAREST 4.0F
#define FURTHEST 90.0F

/* One row of a matrix: the distance from the eye along an axis, scaled and offset. */
static void set_row(float *row, vec3 axis, vec3 eye, float scale, float offset) {
    row[0] = scale * axis.x;
    row[4] = scale * axis.y;
    row[8] = scale * axis.z;
    row[12] = offset - scale * dot3(axis, eye);
}

camera camera_looking_at(vec3 target, projection projection, int width, int height) {
    const float aspect = (float)width / (float)height;
    const vec3 right = lift(SCREEN_RIGHT, 0);
    const vec3 ahead = lift(advance((vec2){0}, SCREEN_UP, cosf(PITCH)), -sinf(PITCH));
    const vec3 eye = advance3(target, ahead, -DISTANCE);
    const bool perspective = projection == PROJECTION_PERSPECTIVE;
    const float zoom = (perspective ? DISTANCE : 1) * fmaxf(aspect / WIDEST, 1) / HALF_HEIGHT;
    const float span = FURTHEST - NEAREST;

    camera camera = {.target = target, .width = width, .height = height};
    float *matrix = camera.view_projection;
    set_row(matrix, right, eye, zoom / aspect, 0);
    set_row(matrix + 1, cross(right, ahead), eye, zoom, 0);
    if (perspective) {
        set_row(matrix + 2, ahead, eye, (FURTHEST + NEAREST) / span,
                -2 * FURTHEST * NEAREST / span);
        set_row(matrix + 3, ahead, eye, 1, 0);
    } else {
        set_row(matrix + 2, ahead, eye, 2 / span, -(FURTHEST + NEAREST) / span);
        set_row(matrix + 3, ahead, eye, 0, 1);
    }
    return camera;
}

static float apply_row(const float *row, vec3 point) {
    return row[0] * point.x + row[4] * point.y + row[8] * point.z + row[12];
}

fogline_screen_point camera_project(const camera *camera, vec3 point) {
    const float *matrix = camera->view_projection;
    const float w = fmaxf(apply_row(matrix + 3, point), 0.01F);
    return (fogline_screen_point){(1 + apply_row(matrix, point) / w) * (float)camera->width / 2,
                                  (1 - apply_row(matrix + 1, point) / w) * (float)camera->height /
                                      2};
}

void camera_overhead(vec2 centre, float half_side, float view_projection[16]) {
    const vec3 eye = lift(centre, 0);
    const vec3 down = {0, -1, 0};
    set_row(view_projection, lift(SCREEN_RIGHT, 0), eye, 1 / half_side, 0);
    set_row(view_projection + 1, lift(SCREEN_UP, 0), eye, 1 / half_side, 0);
    set_row(view_projection + 2, down, eye, 1 / FURTHEST, 0);
    set_row(view_projection + 3, down, eye, 0, 1);
}
