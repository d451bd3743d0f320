/* The scene is drawn into a multisampled target and resolved into the picture. Its depth goes into
 * a texture of its own, which the fog reads while it is blended over the picture. */
#ifndef DEMO_TARGETS_H
#define DEMO_TARGETS_H

#include "demo/draw/gpu.h"

/* Start with {0} and the samples. */
typedef struct targets {
    int samples;
    int width, height;
    GLuint scene, picture, depth; /* framebuffers */
    GLuint renderbuffers[2];
    GLuint picture_texture, depth_texture;
} targets;

/* Binds the scene's target, at this size. */
void targets_begin(targets *targets, int width, int height);

/* Binds the picture. */
void targets_resolve(const targets *targets);

#endif
