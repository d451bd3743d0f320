#include "gl/stage.h"

const camera isometric_camera = {{30, 30, 28}, {1, 0, -1}, (float)WIDTH / HEIGHT, 0, 14};
const camera perspective_camera = {{14, 22, 18}, {1, 0, -1}, (float)WIDTH / HEIGHT, 50, 0};
const camera low_camera = {{0, 4, 8}, {0, 3, 0}, (float)WIDTH / HEIGHT, 70, 0};

/* GL's functions have no context to count in. */
static stage current;

static void count_draw(GLenum mode, GLint first, GLsizei count) {
    current.calls.draws++;
    glDrawArrays(mode, first, count);
}

static void count_image(GLenum target, GLint level, GLint storage, GLsizei width, GLsizei height,
                        GLint border, GLenum format, GLenum type, const void *pixels) {
    current.calls.texels_sent += width * height;
    glTexImage2D(target, level, storage, width, height, border, format, type, pixels);
}

static void count_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                            GLsizei height, GLenum format, GLenum type, const void *pixels) {
    current.calls.texels_sent += width * height;
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

#define COUNT_OBJECTS(Kind)                                                                        \
    static void count_Gen##Kind(GLsizei count, GLuint *names) {                                    \
        current.calls.objects += count;                                                            \
        glGen##Kind(count, names);                                                                 \
    }                                                                                              \
    static void count_Delete##Kind(GLsizei count, const GLuint *names) {                           \
        current.calls.objects -= count;                                                            \
        glDelete##Kind(count, names);                                                              \
    }

COUNT_OBJECTS(Textures)
COUNT_OBJECTS(Samplers)
COUNT_OBJECTS(VertexArrays)

static GLuint count_CreateProgram(void) {
    current.calls.objects++;
    return glCreateProgram();
}

static void count_DeleteProgram(GLuint name) {
    current.calls.objects--;
    glDeleteProgram(name);
}

static GLuint count_CreateShader(GLenum kind) {
    current.calls.objects++;
    return glCreateShader(kind);
}

static void count_DeleteShader(GLuint name) {
    current.calls.objects--;
    glDeleteShader(name);
}

#define COUNTED(name)                                                                              \
    { "gl" #name, (fogline_gl_function)count_##name }

static fogline_gl_function load_counted(void *context, const char *name) {
    const struct {
        const char *name;
        fogline_gl_function function;
    } counted[] = {{"glDrawArrays", (fogline_gl_function)count_draw},
                   {"glTexImage2D", (fogline_gl_function)count_image},
                   {"glTexSubImage2D", (fogline_gl_function)count_sub_image},
                   COUNTED(GenTextures),
                   COUNTED(DeleteTextures),
                   COUNTED(GenSamplers),
                   COUNTED(DeleteSamplers),
                   COUNTED(GenVertexArrays),
                   COUNTED(DeleteVertexArrays),
                   COUNTED(CreateProgram),
                   COUNTED(DeleteProgram),
                   COUNTED(CreateShader),
                   COUNTED(DeleteShader)};
    for (size_t i = 0; i < sizeof counted / sizeof *counted; i++) {
        if (strcmp(name, counted[i].name) == 0) {
            return counted[i].function;
        }
    }
    return headless_load(context, name);
}

stage *stage_open(headless_api api, const fogline_lookup_options *options) {
    current = (stage){.headless = headless_open(api, WIDTH, HEIGHT)};
    fixture_open(&current.f, options);
    char log[1024] = "";
    fogline_gl_options gl_options;
    fogline_gl_options_init(&gl_options, sizeof gl_options);
    gl_options.load = load_counted;
    gl_options.allocator = heap_allocator(&current.f.heap);
    gl_options.log = log;
    gl_options.log_size = sizeof log;
    const fogline_status status = fogline_gl_create(&gl_options, &current.gl);
    assert_string_equal(log, "");
    assert_ok(status);
    return &current;
}

void stage_close(stage *stage) {
    fogline_gl_destroy(stage->gl);
    assert_int_equal(stage->calls.objects, 0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    fixture_close(&stage->f);
    headless_close(&stage->headless);
}

void stage_draw_overlay(stage *stage, GLuint depth_texture) {
    glClear(GL_COLOR_BUFFER_BIT);
    assert_ok(fogline_gl_draw_overlay(stage->gl, stage->f.overlay, depth_texture));
    headless_read(3, WIDTH, HEIGHT, stage->drawn);
}

void stage_draw_tiles(stage *stage, fogline_gl_tiles *tiles, const fogline_gl_tile_style *style,
                      GLuint depth_texture) {
    glClear(GL_COLOR_BUFFER_BIT);
    assert_ok(fogline_gl_draw_tiles(tiles, stage->f.overlay, style, depth_texture));
    headless_read(3, WIDTH, HEIGHT, stage->drawn);
}

void stage_assert_matches_rasteriser(const stage *stage, const float *depth) {
    static uint8_t expected[PIXELS];
    assert_ok(fogline_overlay_rasterise_screen(stage->f.overlay, depth, WIDTH, HEIGHT, expected));
    int partly_fogged = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_near(stage->drawn[i], expected[i], 2);
        partly_fogged += expected[i] > 5 && expected[i] < 90;
    }
    assert_true(partly_fogged > PIXELS / 50); /* or the picture would prove little */
}
