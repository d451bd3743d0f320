/* The GL chores that the passes share. Their objects last as long as the context. */
#ifndef DEMO_GPU_H
#define DEMO_GPU_H

#include <GLES3/gl3.h>
#include <stddef.h>

/* The fragment shader is `fragment_start` and then `fragment`. Exits if it does not build. */
GLuint gpu_program(const char *vertex, const char *fragment_start, const char *fragment);

/* Binds a texture to a unit, and tells the sampler of that name in the current program. */
void gpu_sample(GLuint program, const char *sampler, GLint unit, GLenum kind, GLuint texture);

/* A new 2D texture that is clamped and has no mipmaps, left bound. */
GLuint gpu_texture(GLint filter);

/* A framebuffer of one texture, left bound. */
GLuint gpu_framebuffer(GLenum attachment, GLuint texture);

typedef struct attribute {
    GLint size;
    GLenum type; /* floats, or bytes that stand for 0..1 */
    size_t offset;
} attribute;

typedef struct gpu_buffer {
    GLuint vertex_array, buffer;
    GLsizei stride, count;
} gpu_buffer;

gpu_buffer gpu_buffer_create(const attribute *attributes, size_t count, size_t stride);

void gpu_buffer_fill(gpu_buffer *buffer, const void *vertices, size_t count);

void gpu_buffer_draw(const gpu_buffer *buffer, GLenum mode);

#endif
