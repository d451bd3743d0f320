/* Flat drawing over the picture: rounded boxes and text. Lengths are in points from the top left,
 * and the picture is at least 1280 by 720 of them. */
#ifndef DEMO_CANVAS_H
#define DEMO_CANVAS_H

#include "common/font.h"
#include "demo/draw/gpu.h"
#include "demo/model/mesh.h"

typedef enum type_size {
    TYPE_SMALL,
    TYPE_BOLD,
    TYPE_TITLE,
    TYPE_COUNT
} type_size;

typedef struct box {
    float x, y, width, height;
} box;

typedef struct canvas {
    GLuint program;
    gpu_buffer buffer;
    float width, height;
    float scale; /* pixels to a point */
    font fonts[TYPE_COUNT];
    int font_columns[TYPE_COUNT]; /* where each begins in the atlas */
    GLuint atlas;
    struct canvas_vertex *vertices;
    size_t count, capacity;
} canvas;

canvas canvas_create(void);

void canvas_destroy(canvas *canvas);

/* The size is in pixels. */
void canvas_begin(canvas *canvas, int width, int height);

void canvas_box(canvas *canvas, box box, float corner_radius, colour colour);

void canvas_dot(canvas *canvas, float x, float y, float radius, colour colour);

/* `y` is the middle of a capital. Returns where the text ends. */
float canvas_text(canvas *canvas, type_size size, float x, float y, colour colour,
                  const char *text);

float canvas_text_width(const canvas *canvas, type_size size, const char *text);

/* Draws what has been added since the last flush. */
void canvas_flush(canvas *canvas);

#endif
