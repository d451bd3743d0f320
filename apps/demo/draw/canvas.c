#include "demo/draw/canvas.h"

#include "common/complain.h"

#include <stdlib.h>

#define GLYPHS_DOWN 16 /* in a column of the atlas */

typedef struct canvas_vertex {
    float x, y;     /* pixels */
    float u, v;     /* the atlas's texel, or the offset from a box's centre */
    float shape[3]; /* a box's half width, half height and corner radius; negative for a glyph */
    colour colour;
} canvas_vertex;

/* clang-format off */
static const char vertex_shader[] =
    "layout(location = 0) in vec4 place;\n"
    "layout(location = 1) in vec3 shape;\n"
    "layout(location = 2) in vec4 colour;\n"
    "uniform vec2 size;\n"
    "out vec2 vLocal;\n"
    "out vec3 vShape;\n"
    "out vec4 vColour;\n"
    "void main() {\n"
    "    vLocal = place.zw;\n"
    "    vShape = shape;\n"
    "    vColour = colour;\n"
    "    gl_Position = vec4((2.0 * place.xy / size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);\n"
    "}\n";

static const char fragment_shader[] =
    "in vec2 vLocal;\n"
    "in vec3 vShape;\n"
    "in vec4 vColour;\n"
    "uniform sampler2D atlas;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec2 q = abs(vLocal) - vShape.xy + vShape.z;\n"
    "    float outside = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - vShape.z;\n"
    "    float cover = vShape.z < 0.0 ? texelFetch(atlas, ivec2(vLocal), 0).r : 0.5 - outside;\n"
    "    result = vec4(vColour.rgb, vColour.a * clamp(cover, 0.0, 1.0));\n"
    "}\n";
/* clang-format on */

canvas canvas_create(void) {
    static const attribute attributes[] = {{4, GL_FLOAT, offsetof(canvas_vertex, x)},
                                           {3, GL_FLOAT, offsetof(canvas_vertex, shape)},
                                           {4, GL_UNSIGNED_BYTE, offsetof(canvas_vertex, colour)}};
    canvas canvas = {0};
    canvas.program = gpu_program(vertex_shader, "", fragment_shader);
    canvas.buffer = gpu_buffer_create(attributes, COUNT_OF(attributes), sizeof(canvas_vertex));
    canvas.atlas = gpu_texture(GL_NEAREST);
    return canvas;
}

static void destroy_fonts(canvas *canvas) {
    for (size_t i = 0; canvas->scale > 0 && i < TYPE_COUNT; i++) {
        font_destroy(&canvas->fonts[i]);
    }
}

void canvas_destroy(canvas *canvas) {
    destroy_fonts(canvas);
    free(canvas->vertices);
}

/* The fonts are made for the pixels that they will cover, so that text stays sharp. */
static void create_fonts(canvas *canvas) {
    static const float heights[TYPE_COUNT] = {10, 11, 24};
    static const float weights[TYPE_COUNT] = {0.125F, 0.17F, 0.13F};
    const int columns = FONT_GLYPHS / GLYPHS_DOWN;
    int width = 0;
    for (size_t i = 0; i < TYPE_COUNT; i++) {
        const float height = roundf(heights[i] * canvas->scale);
        canvas->fonts[i] = font_create((int)height, weights[i] * height);
        canvas->font_columns[i] = width;
        width += columns * canvas->fonts[i].cell_width;
    }
    glBindTexture(GL_TEXTURE_2D, canvas->atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width,
                 GLYPHS_DOWN * canvas->fonts[TYPE_TITLE].cell_height, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (size_t i = 0; i < TYPE_COUNT; i++) {
        const font *font = &canvas->fonts[i];
        const int height = GLYPHS_DOWN * font->cell_height;
        for (int column = 0; column < columns; column++) {
            glTexSubImage2D(GL_TEXTURE_2D, 0, canvas->font_columns[i] + column * font->cell_width,
                            0, font->cell_width, height, GL_RED, GL_UNSIGNED_BYTE,
                            font->coverage + (ptrdiff_t)column * height * font->cell_width);
        }
    }
}

void canvas_begin(canvas *canvas, int width, int height) {
    const float scale = fmaxf(fminf((float)width / 1280, (float)height / 720), 0.25F);
    if (scale != canvas->scale) {
        destroy_fonts(canvas);
        canvas->scale = scale;
        create_fonts(canvas);
    }
    canvas->width = (float)width / scale;
    canvas->height = (float)height / scale;
}

/* `first` is the top left corner. */
static void add_quad(canvas *canvas, canvas_vertex first, float width, float height) {
    static const float corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    if (canvas->count + 6 > canvas->capacity) {
        canvas->capacity = 2 * canvas->capacity + 1024;
        canvas->vertices = reallocate(canvas->vertices, canvas->capacity, sizeof first);
    }
    for (size_t i = 0; i < 6; i++) {
        canvas_vertex *vertex = &canvas->vertices[canvas->count++];
        *vertex = first;
        vertex->x += corners[i][0] * width;
        vertex->u += corners[i][0] * width;
        vertex->y += corners[i][1] * height;
        vertex->v += corners[i][1] * height;
    }
}

void canvas_box(canvas *canvas, box box, float corner_radius, colour colour) {
    const float scale = canvas->scale;
    const float half_width = scale * box.width / 2;
    const float half_height = scale * box.height / 2;
    const canvas_vertex first = {scale * box.x - 1,
                                 scale * box.y - 1,
                                 -half_width - 1,
                                 -half_height - 1,
                                 {half_width, half_height, scale * corner_radius},
                                 colour};
    add_quad(canvas, first, 2 * half_width + 2, 2 * half_height + 2);
}

void canvas_dot(canvas *canvas, float x, float y, float radius, colour colour) {
    canvas_box(canvas, (box){x - radius, y - radius, 2 * radius, 2 * radius}, radius, colour);
}

float canvas_text(canvas *canvas, type_size size, float x, float y, colour colour,
                  const char *text) {
    const font *font = &canvas->fonts[size];
    const float top =
        roundf(y * canvas->scale + (float)font->cap_height / 2) - (float)font->baseline;
    float pen = roundf(x * canvas->scale);
    while (*text) {
        const int glyph = (int)font_next_glyph(&text);
        const int u = canvas->font_columns[size] + glyph / GLYPHS_DOWN * font->cell_width;
        const int v = glyph % GLYPHS_DOWN * font->cell_height;
        add_quad(
            canvas,
            (canvas_vertex){pen - (float)font->left, top, (float)u, (float)v, {0, 0, -1}, colour},
            (float)font->cell_width, (float)font->cell_height);
        pen += (float)font->advances[glyph];
    }
    return pen / canvas->scale;
}

float canvas_text_width(const canvas *canvas, type_size size, const char *text) {
    return (float)font_text_width(&canvas->fonts[size], text) / canvas->scale;
}

void canvas_flush(canvas *canvas) {
    glUseProgram(canvas->program);
    gpu_sample(canvas->program, "atlas", 0, GL_TEXTURE_2D, canvas->atlas);
    glUniform2f(glGetUniformLocation(canvas->program, "size"), canvas->width * canvas->scale,
                canvas->height * canvas->scale);
    gpu_buffer_fill(&canvas->buffer, canvas->vertices, canvas->count);
    gpu_buffer_draw(&canvas->buffer, GL_TRIANGLES);
    canvas->count = 0;
}
