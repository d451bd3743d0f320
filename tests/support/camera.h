/* Cameras for the overlay's tests and benchmark, built the textbook way. */
#ifndef SUPPORT_CAMERA_H
#define SUPPORT_CAMERA_H

#include "fogline/base.h"

typedef struct camera {
    fogline_vec3 eye, target;
    float aspect;
    float field_degrees; /* from top to bottom; 0 for an orthographic camera */
    float half_height;   /* of an orthographic camera's view */
} camera;

/* Column by column, with clip Z from -1 at a distance of 1 to 1 at 200. */
void camera_matrix(const camera *camera, float view_projection[16]);

/* X and Y on the screen from -1 to 1, and the depth buffer's value as Z. */
fogline_vec3 camera_project(const float view_projection[16], fogline_vec3 point);

/* The ray through a point of the screen. */
void camera_ray(const camera *camera, float x, float y, fogline_vec3 *origin,
                fogline_vec3 *direction);

#endif
