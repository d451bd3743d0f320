/* Uploading and drawing as a guest in the caller's GL state. */
#include "renderer.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static uint32_t query(const gl_functions *call, uint32_t name) {
    int value = 0;
    call->GetIntegerv(name, &value);
    return (uint32_t)value;
}

static void send_pixels(const gl_functions *call, const gl_upload *upload) {
    if (!upload->rects) {
        call->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        call->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        call->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, upload->wrap_across);
        call->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        call->TexImage2D(GL_TEXTURE_2D, 0, GL_R8, upload->width, upload->height, 0, GL_RED,
                         GL_UNSIGNED_BYTE, upload->pixels);
        return;
    }
    for (size_t i = 0; i < upload->rect_count; i++) {
        const fogline_cell_rect *rect = &upload->rects[i];
        const int x = rect->column - upload->first.column;
        const int y = rect->row - upload->first.row;
        call->TexSubImage2D(GL_TEXTURE_2D, 0, x, y, rect->columns, rect->rows, GL_RED,
                            GL_UNSIGNED_BYTE, upload->pixels + (ptrdiff_t)y * upload->width + x);
    }
}

void fogline_gl_upload_pass(const fogline_gl *gl, const gl_upload *upload) {
    static const uint32_t settings[] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_ALIGNMENT,
                                        GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS};
    const int wanted[COUNT_OF(settings)] = {upload->width, 1, 0, 0};
    int found[COUNT_OF(settings)];
    const gl_functions *call = &gl->call;
    const uint32_t found_buffer = query(call, GL_PIXEL_UNPACK_BUFFER_BINDING);
    const uint32_t found_texture = query(call, GL_TEXTURE_BINDING_2D);

    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        found[i] = (int)query(call, settings[i]);
        call->PixelStorei(settings[i], wanted[i]);
    }
    call->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    call->BindTexture(GL_TEXTURE_2D, upload->texture);
    send_pixels(call, upload);

    call->BindTexture(GL_TEXTURE_2D, found_texture);
    call->BindBuffer(GL_PIXEL_UNPACK_BUFFER, found_buffer);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        call->PixelStorei(settings[i], found[i]);
    }
}

/* With the depth test off, GL writes no depth either. */
static const uint32_t switches[] = {GL_BLEND, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE,
                                    GL_SAMPLE_ALPHA_TO_COVERAGE};

typedef struct draw_state {
    bool enabled[COUNT_OF(switches)];
    uint32_t program, vertex_array;
    uint32_t blend_factors[4], blend_equations[2];
    uint32_t textures[UNIT_COUNT], samplers[UNIT_COUNT];
    uint32_t active_texture;
} draw_state;

static draw_state read_state(const gl_functions *call) {
    draw_state state = {
        .program = query(call, GL_CURRENT_PROGRAM),
        .vertex_array = query(call, GL_VERTEX_ARRAY_BINDING),
        .blend_factors = {query(call, GL_BLEND_SRC_RGB), query(call, GL_BLEND_DST_RGB),
                          query(call, GL_BLEND_SRC_ALPHA), query(call, GL_BLEND_DST_ALPHA)},
        .blend_equations = {query(call, GL_BLEND_EQUATION_RGB),
                            query(call, GL_BLEND_EQUATION_ALPHA)},
        .active_texture = query(call, GL_ACTIVE_TEXTURE),
    };
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        state.enabled[i] = call->IsEnabled(switches[i]);
    }
    for (uint32_t unit = 0; unit < UNIT_COUNT; unit++) {
        call->ActiveTexture(GL_TEXTURE0 + unit);
        state.textures[unit] = query(call, GL_TEXTURE_BINDING_2D);
        state.samplers[unit] = query(call, GL_SAMPLER_BINDING);
    }
    return state;
}

static void write_state(const gl_functions *call, const draw_state *state) {
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        (state->enabled[i] ? call->Enable : call->Disable)(switches[i]);
    }
    call->UseProgram(state->program);
    call->BindVertexArray(state->vertex_array);
    call->BlendFuncSeparate(state->blend_factors[0], state->blend_factors[1],
                            state->blend_factors[2], state->blend_factors[3]);
    call->BlendEquationSeparate(state->blend_equations[0], state->blend_equations[1]);
    for (uint32_t unit = 0; unit < UNIT_COUNT; unit++) {
        call->ActiveTexture(GL_TEXTURE0 + unit);
        call->BindTexture(GL_TEXTURE_2D, state->textures[unit]);
        call->BindSampler(unit, state->samplers[unit]);
    }
    call->ActiveTexture(state->active_texture);
}

fogline_status fogline_gl_prepare_draw(gl_draw *draw, const fogline_overlay *overlay,
                                       uint32_t depth_texture) {
    const fogline_status status =
        fogline_overlay_get_info(overlay, &draw->overlay, sizeof draw->overlay);
    if (status != FOGLINE_OK || !draw->overlay.visible ||
        draw->overlay.ground != FOGLINE_GROUND_DEPTH) {
        return status;
    }
    draw->textures[DEPTH_UNIT] = depth_texture;
    return depth_texture != 0 ? FOGLINE_OK : FOGLINE_ERROR_ARGUMENT;
}

void fogline_gl_draw_pass(const fogline_gl *gl, const gl_draw *draw) {
    const gl_functions *call = &gl->call;
    const draw_state found = read_state(call);
    const draw_state wanted = {
        .enabled = {true}, /* blending alone */
        .program = draw->program->name,
        .vertex_array = gl->vertex_array,
        .blend_factors = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
        .textures = {draw->textures[FOG_UNIT], draw->textures[DEPTH_UNIT]},
        .samplers = {[DEPTH_UNIT] = gl->depth_sampler},
        .active_texture = GL_TEXTURE0,
    };
    write_state(call, &wanted);
    call->Uniform4fv(draw->program->uniforms, (int)draw->overlay.uniform_count,
                     draw->overlay.uniforms);
    if (draw->tiling) {
        call->Uniform4fv(draw->program->tiling, draw->tiling_count, draw->tiling);
    }
    call->DrawArrays(GL_TRIANGLES, 0, 3);
    write_state(call, &found);
}
