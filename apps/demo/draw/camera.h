/* The isometric camera, from the south-east. */
#ifndef DEMO_CAMERA_H
#define DEMO_CAMERA_H

#include "demo/settings.h"
#include "demo/vector.h"
#include "fogline/layout.h"

/* The ground directions of the screen. */
#define SCREEN_RIGHT ((vec2){0.70710678F, -0.70710678F})
#define SCREEN_UP ((vec2){-0.70710678F, -0.70710678F})

typedef struct camera {
    vec3 target;
    int width, height; /* pixels */
    float view_projection[16];
} camera;

camera camera_looking_at(vec3 target, projection projection, int width, int height);

/* In pixels from the top left. */
fogline_screen_point camera_project(const camera *camera, vec3 point);

/* Straight down on a square of the ground, turned as the screen is. */
void camera_overhead(vec2 centre, float half_side, float view_projection[16]);

#endif
