#include "demo/draw/gpu.h"

#include "common/complain.h"

#include <stdlib.h>

static void attach(GLuint program, GLenum stage, const char *start, const char *text) {
    const char *const texts[] = {"#version 300 es\nprecision highp float;\n", start, text};
    const GLuint shader = glCreateShader(stage);
    GLint compiled = 0;
    glShaderSource(shader, COUNT_OF(texts), texts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        complain("cannot compile a shader: %s", log);
        exit(EXIT_BAD_INPUT);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint gpu_program(const char *vertex, const char *fragment_start, const char *fragment) {
    const GLuint program = glCreateProgram();
    GLint linked = 0;
    attach(program, GL_VERTEX_SHADER, "", vertex);
    attach(program, GL_FRAGMENT_SHADER, fragment_start, fragment);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        complain("cannot link a shader: %s", log);
        exit(EXIT_BAD_INPUT);
    }
    return program;
}

void gpu_sample(GLuint program, const char *sampler, GLint unit, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(kind, texture);
    glUniform1i(glGetUniformLocation(program, sampler), unit);
}

GLuint gpu_texture(GLint filter) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

GLuint gpu_framebuffer(GLenum attachment, GLuint texture) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return framebuffer;
}

gpu_buffer gpu_buffer_create(const attribute *attributes, size_t count, size_t stride) {
    gpu_buffer buffer = {.stride = (GLsizei)stride};
    glGenVertexArrays(1, &buffer.vertex_array);
    glBindVertexArray(buffer.vertex_array);
    glGenBuffers(1, &buffer.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer.buffer);
    for (GLuint i = 0; i < count; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, attributes[i].size, attributes[i].type,
                              attributes[i].type != GL_FLOAT, buffer.stride,
                              (const void *)attributes[i].offset);
    }
    return buffer;
}

void gpu_buffer_fill(gpu_buffer *buffer, const void *vertices, size_t count) {
    buffer->count = (GLsizei)count;
    glBindBuffer(GL_ARRAY_BUFFER, buffer->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)count * buffer->stride, vertices, GL_DYNAMIC_DRAW);
}

void gpu_buffer_draw(const gpu_buffer *buffer, GLenum mode) {
    glBindVertexArray(buffer->vertex_array);
    glDrawArrays(mode, 0, buffer->count);
}
