#include "demo/draw/polygon_look.h"

#define MASK_SIDE 1024

/* clang-format off */
static const char mask_vertex_shader[] =
    "layout(location = 0) in vec2 point;\n"
    "uniform vec3 view; // the eye, and the distance to the mask's edge\n"
    "void main() {\n"
    "    gl_Position = vec4((point - view.xy) / view.z, 0.0, 1.0);\n"
    "}\n";

static const char mask_shader[] =
    "out vec4 result;\n"
    "void main() {\n"
    "    result = vec4(1.0);\n"
    "}\n";

/* The polygon ends at a wall's padding. Looking a little nearer to the eye lights the wall's face,
 * and moves no shadow's side. Two taps smooth the mask's steps. */
static const char fog_shader[] =
    "uniform sampler2D mask;\n"
    "uniform vec3 view;\n"
    "uniform vec4 fog;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec2 ground;\n"
    "    bool found = foglineFindGround(ground);\n"
    "    vec2 offset = ground - view.xy;\n"
    "    float away = max(length(offset), 1e-4);\n"
    "    vec2 along = offset / away * 0.5 / view.z;\n"
    "    float seen = texture(mask, 0.5 + along * max(away - 0.2, 0.0)).r +\n"
    "                 texture(mask, 0.5 + along * max(away - 0.26, 0.0)).r;\n"
    "    result = vec4(fog.rgb, fog.a * (found ? 1.0 - 0.5 * seen : 1.0));\n"
    "}\n";
/* clang-format on */

polygon_look polygon_look_create(void) {
    const attribute point = {2, GL_FLOAT, 0};
    polygon_look look = {0};
    look.mask_program = gpu_program(mask_vertex_shader, "", mask_shader);
    look.fog_program = gpu_program(fogline_overlay_shader(FOGLINE_SHADER_VERTEX),
                                   fogline_overlay_shader(FOGLINE_SHADER_GROUND), fog_shader);
    look.mask = gpu_texture(GL_LINEAR);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R8, MASK_SIDE, MASK_SIDE);
    look.framebuffer = gpu_framebuffer(GL_COLOR_ATTACHMENT0, look.mask);
    look.fan = gpu_buffer_create(&point, 1, sizeof(vec2));
    return look;
}

static void use_program(GLuint program, const fan *fan, float range) {
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "view"), fan->points[0].x, fan->points[0].z,
                1.02F * range);
}

static void draw_mask(polygon_look *look, const fan *fan, float range) {
    GLint picture = 0;
    GLint viewport[4];
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &picture);
    glGetIntegerv(GL_VIEWPORT, viewport);
    glBindFramebuffer(GL_FRAMEBUFFER, look->framebuffer);
    glViewport(0, 0, MASK_SIDE, MASK_SIDE);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    use_program(look->mask_program, fan, range);
    gpu_buffer_fill(&look->fan, fan->points, fan->count);
    gpu_buffer_draw(&look->fan, GL_TRIANGLE_FAN);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)picture);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

void polygon_look_draw(polygon_look *look, const fan *fan, float range,
                       const fogline_overlay_info *overlay, const fogline_calibration *calibration,
                       GLuint depth_texture) {
    if (!overlay->visible) {
        return;
    }
    draw_mask(look, fan, range);
    const GLuint program = look->fog_program;
    const float *colour = calibration->colour;
    use_program(program, fan, range);
    gpu_sample(program, "mask", 0, GL_TEXTURE_2D, look->mask);
    gpu_sample(program, "foglineDepth", 1, GL_TEXTURE_2D, depth_texture);
    glUniform4fv(glGetUniformLocation(program, "foglineUniforms"), (GLsizei)overlay->uniform_count,
                 overlay->uniforms);
    glUniform4f(glGetUniformLocation(program, "fog"), colour[0], colour[1], colour[2],
                calibration->max_opacity);
    glBindVertexArray(0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
