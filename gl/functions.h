/* The part of GL that the library uses, which GLES 3.0 and GL 3.3 have in common. */
#ifndef FOGLINE_GL_FUNCTIONS_H
#define FOGLINE_GL_FUNCTIONS_H

#include "fogline/gl.h"

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

enum {
    GL_ONE = 1,
    GL_TRIANGLES = 0x0004,
    GL_SRC_ALPHA = 0x0302,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_CULL_FACE = 0x0B44,
    GL_DEPTH_TEST = 0x0B71,
    GL_STENCIL_TEST = 0x0B90,
    GL_BLEND = 0x0BE2,
    GL_UNPACK_ROW_LENGTH = 0x0CF2,
    GL_UNPACK_SKIP_ROWS = 0x0CF3,
    GL_UNPACK_SKIP_PIXELS = 0x0CF4,
    GL_UNPACK_ALIGNMENT = 0x0CF5,
    GL_MAX_TEXTURE_SIZE = 0x0D33,
    GL_TEXTURE_2D = 0x0DE1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_RED = 0x1903,
    GL_VERSION = 0x1F02,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_REPEAT = 0x2901,
    GL_FUNC_ADD = 0x8006,
    GL_BLEND_EQUATION_RGB = 0x8009,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809E,
    GL_BLEND_DST_RGB = 0x80C8,
    GL_BLEND_SRC_RGB = 0x80C9,
    GL_BLEND_DST_ALPHA = 0x80CA,
    GL_BLEND_SRC_ALPHA = 0x80CB,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_R8 = 0x8229,
    GL_TEXTURE0 = 0x84C0,
    GL_ACTIVE_TEXTURE = 0x84E0,
    GL_VERTEX_ARRAY_BINDING = 0x85B5,
    GL_BLEND_EQUATION_ALPHA = 0x883D,
    GL_PIXEL_UNPACK_BUFFER = 0x88EC,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
    GL_SAMPLER_BINDING = 0x8919,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_VERTEX_SHADER = 0x8B31,
    GL_COMPILE_STATUS = 0x8B81,
    GL_LINK_STATUS = 0x8B82,
    GL_CURRENT_PROGRAM = 0x8B8D
};

/* clang-format off */
#define FOR_EACH_GL_FUNCTION(X) \
    X(void, ActiveTexture, (uint32_t unit)) \
    X(void, AttachShader, (uint32_t program, uint32_t shader)) \
    X(void, BindBuffer, (uint32_t target, uint32_t buffer)) \
    X(void, BindSampler, (uint32_t unit, uint32_t sampler)) \
    X(void, BindTexture, (uint32_t target, uint32_t texture)) \
    X(void, BindVertexArray, (uint32_t array)) \
    X(void, BlendEquationSeparate, (uint32_t colour, uint32_t alpha)) \
    X(void, BlendFuncSeparate, (uint32_t, uint32_t, uint32_t, uint32_t)) \
    X(void, CompileShader, (uint32_t shader)) \
    X(uint32_t, CreateProgram, (void)) \
    X(uint32_t, CreateShader, (uint32_t stage)) \
    X(void, DeleteProgram, (uint32_t program)) \
    X(void, DeleteSamplers, (int count, const uint32_t *samplers)) \
    X(void, DeleteShader, (uint32_t shader)) \
    X(void, DeleteTextures, (int count, const uint32_t *textures)) \
    X(void, DeleteVertexArrays, (int count, const uint32_t *arrays)) \
    X(void, Disable, (uint32_t capability)) \
    X(void, DrawArrays, (uint32_t mode, int first, int count)) \
    X(void, Enable, (uint32_t capability)) \
    X(void, GenSamplers, (int count, uint32_t *samplers)) \
    X(void, GenTextures, (int count, uint32_t *textures)) \
    X(void, GenVertexArrays, (int count, uint32_t *arrays)) \
    X(void, GetIntegerv, (uint32_t name, int *value)) \
    X(void, GetProgramInfoLog, (uint32_t program, int size, int *length, char *log)) \
    X(void, GetProgramiv, (uint32_t program, uint32_t name, int *value)) \
    X(void, GetShaderInfoLog, (uint32_t shader, int size, int *length, char *log)) \
    X(void, GetShaderiv, (uint32_t shader, uint32_t name, int *value)) \
    X(const uint8_t *, GetString, (uint32_t name)) \
    X(int, GetUniformLocation, (uint32_t program, const char *name)) \
    X(uint8_t, IsEnabled, (uint32_t capability)) \
    X(void, LinkProgram, (uint32_t program)) \
    X(void, PixelStorei, (uint32_t name, int value)) \
    X(void, SamplerParameteri, (uint32_t sampler, uint32_t name, int value)) \
    X(void, ShaderSource, (uint32_t shader, int count, const char *const *texts, const int *)) \
    X(void, TexImage2D, (uint32_t, int, int, int, int, int, uint32_t, uint32_t, const void *)) \
    X(void, TexParameteri, (uint32_t target, uint32_t name, int value)) \
    X(void, TexSubImage2D, (uint32_t, int, int, int, int, int, uint32_t, uint32_t, const void *)) \
    X(void, Uniform1i, (int location, int value)) \
    X(void, Uniform4fv, (int location, int count, const float *values)) \
    X(void, UseProgram, (uint32_t program))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration */
#define DECLARE_GL_FUNCTION(result, name, parameters) result (GL_CALL *name) parameters;
/* clang-format on */

typedef struct gl_functions {
    FOR_EACH_GL_FUNCTION(DECLARE_GL_FUNCTION)
} gl_functions;

/* Returns the name of the first function that the loader lacks, or NULL. */
const char *fogline_gl_load_functions(gl_functions *functions, const fogline_gl_options *options);

#endif
