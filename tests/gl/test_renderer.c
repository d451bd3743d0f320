/* What the renderer sends to GL, and what it leaves there. */
#include "gl/stage.h"

static stage *open_scene(headless_api api) {
    stage *stage = stage_open(api, NULL);
    fixture_add_pillars(&stage->f, 2);
    camera_matrix(&isometric_camera, stage->f.frame.view_projection);
    fixture_update(&stage->f);
    return stage;
}

TEST(a_frame_is_one_draw_and_uploads_only_rewritten_rows) {
    stage *stage = open_scene(HEADLESS_GLES3);
    stage_draw_overlay(stage, 0);
    const call_counts before = stage->calls;
    const size_t allocations = stage->f.heap.allocations;
    stage->f.frame.elapsed = 0.05F;
    for (int frame = 0; frame < 10; frame++) {
        fixture_update(&stage->f);
        stage_draw_overlay(stage, 0);
    }
    assert_int_equal(stage->calls.draws, before.draws + 10);
    assert_int_equal(stage->calls.texels_sent, before.texels_sent);

    stage->f.party[0].position.z = 3;
    assert_true(fixture_update(&stage->f));
    assert_false(fixture_update(&stage->f)); /* so the rewriting frame is never drawn */
    stage_draw_overlay(stage, 0);
    stage_assert_matches_rasteriser(stage, NULL);
    assert_int_equal(stage->calls.texels_sent, before.texels_sent + FOGLINE_DESKTOP_RAYS);
    assert_int_equal(stage->calls.objects, before.objects);
    assert_int_equal(stage->f.heap.allocations, allocations);
    stage_close(stage);
}

TEST(one_renderer_draws_overlays_of_different_widths_in_turn) {
    stage *stage = open_scene(HEADLESS_GLES3);
    fogline_lookup_options options;
    fogline_lookup_options_init(&options, sizeof options);
    options.ray_count = FOGLINE_MOBILE_RAYS;
    fogline_overlay *overlays[2] = {NULL, stage->f.overlay};
    assert_ok(fogline_overlay_create(stage->f.world, &options, &overlays[0]));
    for (int i = 0; i < 4; i++) {
        stage->f.overlay = overlays[i % 2];
        fixture_update(&stage->f);
        stage_draw_overlay(stage, 0);
        stage_assert_matches_rasteriser(stage, NULL);
    }
    fogline_overlay_destroy(overlays[0]);
    stage_close(stage);
}

TEST(nothing_is_drawn_over_a_menu_or_before_the_update) {
    stage *stage = open_scene(HEADLESS_GLES3);
    fogline_overlay_begin_frame(stage->f.overlay);
    stage_draw_overlay(stage, 0);
    stage->f.frame.hide = FOGLINE_HIDE_MENU;
    fixture_update(&stage->f);
    stage_draw_overlay(stage, 0);
    assert_int_equal(stage->calls.draws, 0);
    assert_int_equal(stage->drawn[0], 0);
    stage_close(stage);
}

static const GLenum numbers[] = {GL_CURRENT_PROGRAM,
                                 GL_VERTEX_ARRAY_BINDING,
                                 GL_BLEND_SRC_RGB,
                                 GL_BLEND_DST_RGB,
                                 GL_BLEND_SRC_ALPHA,
                                 GL_BLEND_DST_ALPHA,
                                 GL_BLEND_EQUATION_RGB,
                                 GL_BLEND_EQUATION_ALPHA,
                                 GL_UNPACK_ALIGNMENT,
                                 GL_UNPACK_ROW_LENGTH,
                                 GL_UNPACK_SKIP_ROWS,
                                 GL_UNPACK_SKIP_PIXELS,
                                 GL_PIXEL_UNPACK_BUFFER_BINDING,
                                 GL_ARRAY_BUFFER_BINDING,
                                 GL_DRAW_FRAMEBUFFER_BINDING,
                                 GL_DEPTH_WRITEMASK,
                                 GL_BLEND,
                                 GL_DEPTH_TEST,
                                 GL_STENCIL_TEST,
                                 GL_CULL_FACE,
                                 GL_SAMPLE_ALPHA_TO_COVERAGE,
                                 GL_ACTIVE_TEXTURE};

typedef struct snapshot {
    GLint numbers[sizeof numbers / sizeof *numbers];
    GLint textures[3], samplers[3];
} snapshot;

static snapshot take_snapshot(void) {
    snapshot result;
    GLint active = 0;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        glGetIntegerv(numbers[i], &result.numbers[i]);
    }
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLenum unit = 0; unit < 3; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &result.textures[unit]);
        glGetIntegerv(GL_SAMPLER_BINDING, &result.samplers[unit]);
    }
    glActiveTexture((GLenum)active);
    return result;
}

/* Each of these settings would spoil the picture if the renderer went along with it. */
static void set_awkward_state(const headless *headless) {
    GLuint name = 0;
    glUseProgram(headless_program(headless, NULL, "void main() {}\n"));
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    for (GLuint unit = 0; unit < 3; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glGenSamplers(1, &name);
        glBindSampler(unit, name);
    }
    glGenBuffers(1, &name);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 2);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
    glBlendFuncSeparate(GL_ZERO, GL_DST_COLOR, GL_DST_ALPHA, GL_SRC_COLOR);
    glBlendEquationSeparate(GL_MAX, GL_MIN);

    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, name);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 0, 1);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}

static fogline_gl_options plain_options(void) {
    fogline_gl_options options;
    fogline_gl_options_init(&options, sizeof options);
    options.load = headless_load;
    return options;
}

TEST(the_callers_state_neither_matters_nor_changes) {
    for (headless_api api = HEADLESS_GLES3; api <= HEADLESS_GL33; api++) {
        stage *stage = open_scene(api);
        set_awkward_state(&stage->headless);
        const snapshot before = take_snapshot();
        for (int frame = 0; frame < 2; frame++) {
            stage->f.party[0].position.z += 2;
            fixture_update(&stage->f);
            stage_draw_overlay(stage, 0);
            stage_assert_matches_rasteriser(stage, NULL);
        }
        const fogline_gl_options options = plain_options();
        fogline_gl *second = NULL;
        assert_ok(fogline_gl_create(&options, &second));
        fogline_gl_destroy(second);
        const snapshot after = take_snapshot();
        assert_memory_equal(&before, &after, sizeof before);
        stage_close(stage);
    }
}

TEST(depth_mode_without_a_depth_texture_is_refused) {
    stage *stage = open_scene(HEADLESS_GLES3);
    stage->f.frame.ground = FOGLINE_GROUND_DEPTH;
    fixture_update(&stage->f);
    assert_status(fogline_gl_draw_overlay(stage->gl, stage->f.overlay, 0), FOGLINE_ERROR_ARGUMENT);
    assert_status(fogline_gl_draw_overlay(stage->gl, NULL, 0), FOGLINE_ERROR_NULL);
    stage_close(stage);
}

static fogline_gl_function load_without_samplers(void *context, const char *name) {
    return strcmp(name, "glBindSampler") == 0 ? NULL : headless_load(context, name);
}

static void spoil_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                         const GLint *lengths) {
    glShaderSource(shader, count - 1, texts + 1, lengths);
}

static fogline_gl_function load_old_compiler(void *context, const char *name) {
    return strcmp(name, "glShaderSource") == 0 ? (fogline_gl_function)spoil_source
                                               : headless_load(context, name);
}

TEST(a_failed_creation_names_its_cause_and_leaks_nothing) {
    heap heap = {0};
    char log[200] = "";
    fogline_gl *gl = NULL;
    fogline_gl_options options = plain_options();
    options.allocator = heap_allocator(&heap);
    options.log = log;
    options.log_size = sizeof log;
    assert_status(fogline_gl_create(NULL, &gl), FOGLINE_ERROR_NULL);
    assert_status(fogline_gl_create(&options, &gl), FOGLINE_ERROR_UNSUPPORTED);
    assert_string_equal(log, "no GL context is current");

    headless headless = headless_open(HEADLESS_GLES3, 1, 1);
    options.load = load_without_samplers;
    assert_status(fogline_gl_create(&options, &gl), FOGLINE_ERROR_UNSUPPORTED);
    assert_string_equal(log, "the loader has no glBindSampler");
    options.load = load_old_compiler;
    assert_status(fogline_gl_create(&options, &gl), FOGLINE_ERROR_UNSUPPORTED);
    assert_non_null(strstr(log, "error"));
    heap.failing = heap.allocations + 1;
    assert_status(fogline_gl_create(&options, &gl), FOGLINE_ERROR_OUT_OF_MEMORY);
    assert_null(gl);
    assert_int_equal(heap.bytes, 0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    headless_close(&headless);
}

TEST(tiles_that_run_out_of_memory_leave_the_renderer_usable) {
    heap heap = {0};
    fogline_world *world = heap_world(&heap);
    fogline_grid *grid = NULL;
    fogline_grid_view *view = NULL;
    assert_ok(fogline_grid_create(world, NULL, &grid));
    assert_ok(fogline_grid_view_create(grid, NULL, &view));
    headless headless = headless_open(HEADLESS_GLES3, 1, 1);
    fogline_gl_options options = plain_options();
    options.allocator = heap_allocator(&heap);
    fogline_gl *gl = NULL;
    assert_ok(fogline_gl_create(&options, &gl));

    fogline_gl_tiles *tiles = NULL;
    heap.failing = heap.allocations + 1;
    assert_status(fogline_gl_tiles_create(gl, view, &tiles), FOGLINE_ERROR_OUT_OF_MEMORY);
    assert_null(tiles);
    assert_ok(fogline_gl_tiles_create(gl, view, &tiles));

    fogline_gl_tiles_destroy(tiles);
    fogline_gl_destroy(gl);
    headless_close(&headless);
    fogline_grid_view_destroy(view);
    fogline_grid_destroy(grid);
    fogline_world_destroy(world);
    assert_int_equal(heap.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_is_one_draw_and_uploads_only_rewritten_rows),
        cmocka_unit_test(one_renderer_draws_overlays_of_different_widths_in_turn),
        cmocka_unit_test(nothing_is_drawn_over_a_menu_or_before_the_update),
        cmocka_unit_test(the_callers_state_neither_matters_nor_changes),
        cmocka_unit_test(depth_mode_without_a_depth_texture_is_refused),
        cmocka_unit_test(a_failed_creation_names_its_cause_and_leaks_nothing),
        cmocka_unit_test(tiles_that_run_out_of_memory_leave_the_renderer_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
