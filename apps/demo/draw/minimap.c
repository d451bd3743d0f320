/* The ground map under the tile fog, with the contacts of the player's team on it. */
#include "demo/draw/renderer.h"

#define HALF_SIDE 19.0F /* units of ground */

/* clang-format off */
static const char vertex_shader[] =
    "uniform vec4 axes;\n"
    "uniform vec2 centre;\n"
    "uniform vec4 area;\n"
    "out vec2 vMap;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);\n"
    "    vMap = (centre + mat2(axes) * corner - area.xy) / (area.zw - area.xy);\n"
    "    gl_Position = vec4(corner, 0.0, 1.0);\n"
    "}\n";

static const char fragment_shader[] =
    "in vec2 vMap;\n"
    "uniform sampler2D groundMap;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec4 map = texture(groundMap, vMap);\n"
    "    vec3 ground = mix(vec3(0.24, 0.4, 0.38), vec3(0.42, 0.48, 0.52), map.a);\n"
    "    result = vec4(mix(ground, vec3(0.95), min(0.6 * map.r + 0.5 * map.g * map.r, 1.0)), 1.0);\n"
    "}\n";
/* clang-format on */

GLuint minimap_program_create(void) {
    return gpu_program(vertex_shader, "", fragment_shader);
}

static void draw_plan(const renderer *renderer, vec2 centre) {
    const GLuint program = renderer->minimap_program;
    const vec2 right = advance((vec2){0}, SCREEN_RIGHT, HALF_SIDE);
    const vec2 up = advance((vec2){0}, SCREEN_UP, HALF_SIDE);
    const fogline_rect area = renderer->scene.area;
    glUseProgram(program);
    gpu_sample(program, "groundMap", 0, GL_TEXTURE_2D, renderer->scene.ground_map);
    glUniform4f(glGetUniformLocation(program, "axes"), right.x, right.z, up.x, up.z);
    glUniform2f(glGetUniformLocation(program, "centre"), centre.x, centre.z);
    glUniform4f(glGetUniformLocation(program, "area"), area.min_x, area.min_z, area.max_x,
                area.max_z);
    glBindVertexArray(0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void add_blip(canvas *canvas, box place, vec2 offset, uint32_t rgb, bool hollow) {
    const float right = dot(offset, SCREEN_RIGHT) / HALF_SIDE;
    const float up = dot(offset, SCREEN_UP) / HALF_SIDE;
    if (fmaxf(fabsf(right), fabsf(up)) > 0.96F) {
        return;
    }
    const float x = place.x + place.width * (1 + right) / 2;
    const float y = place.y + place.height * (1 - up) / 2;
    canvas_dot(canvas, x, y, 4.5F, rgba(0x07101a, 0.8F));
    canvas_dot(canvas, x, y, 3.3F, rgba(rgb, 1));
    if (hollow) {
        canvas_dot(canvas, x, y, 1.9F, rgba(0x07101a, 1));
    }
}

void minimap_draw(renderer *renderer, box place) {
    const game *game = renderer->game;
    canvas *canvas = &renderer->canvas;
    const vec2 centre = flat(renderer->camera.target);
    const float scale = canvas->scale;
    float view_projection[16];
    camera_overhead(centre, HALF_SIDE, view_projection);

    canvas_flush(canvas);
    glViewport((int)(scale * place.x), (int)(scale * (canvas->height - place.y - place.height)),
               (int)(scale * place.width), (int)(scale * place.height));
    draw_plan(renderer, centre);
    fog_pass_draw_minimap(&renderer->fog, view_projection);
    glViewport(0, 0, renderer->camera.width, renderer->camera.height);

    for (size_t i = 0; i < game->guard_count; i++) {
        static const uint32_t colours[] = {[FOGLINE_KNOWLEDGE_REMEMBERED] = 0xffc46b,
                                           [FOGLINE_KNOWLEDGE_IN_SIGHT] = 0xff5548,
                                           [FOGLINE_KNOWLEDGE_ALLY] = 0x6fe08a};
        const fogline_contact contact = game_contact(game, &game->guards[i]);
        if (contact.knowledge != FOGLINE_KNOWLEDGE_NONE) {
            add_blip(canvas, place, between(centre, flat(contact.position)),
                     colours[contact.knowledge], !contact.revealed);
        }
    }
    add_blip(canvas, place, between(centre, flat(game->player.position)), 0x7fe3ff, false);
}
