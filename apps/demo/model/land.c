/* The ground, and what grows on it. A level with terrain is outdoors; any other is a dungeon. */
#include "demo/model/noise.h"
#include "demo/model/scenery.h"
#include "demo/playfield.h"
#include "demo/require.h"

static bool is_outdoors(const stage *stage) {
    fogline_world_info info;
    REQUIRE(fogline_world_get_info(stage->world, &info, sizeof info));
    return info.terrain.value != 0;
}

static vec3 ground_normal(const stage *stage, vec2 at) {
    const float west = stage_ground(stage, (vec2){at.x - 0.5F, at.z}).y;
    const float east = stage_ground(stage, (vec2){at.x + 0.5F, at.z}).y;
    const float north = stage_ground(stage, (vec2){at.x, at.z - 0.5F}).y;
    const float south = stage_ground(stage, (vec2){at.x, at.z + 0.5F}).y;
    return unit3((vec3){west - east, 1, north - south});
}

/* Patchy, drier on a rise, and bare where it is steep. */
static uint32_t grass_colour(const stage *stage, vec2 at) {
    const float patch =
        0.65F * noise(at.x / 5, at.z / 5, 1024, 1) + 0.35F * noise(at.x / 2, at.z / 2, 1024, 2);
    float prominence = 0;
    for (int i = 0; i < 4; i++) {
        prominence += stage_ground(stage, at).y -
                      stage_ground(stage, advance(at, heading((float)i * TURN / 4), 7)).y;
    }
    const uint32_t grass = mix_rgb(mix_rgb(0x3d6b45, 0x6d9450, patch), 0xb0b264, prominence / 9);
    return mix_rgb(grass, 0x80796c, smoothstep(0.8F, 0.6F, ground_normal(stage, at).y));
}

/* Split as the terrain's cells are. */
static void add_patch(scenery *scenery, fogline_rect rect, float thickness, bool grassy) {
    const vec2 corners[] = {{rect.min_x, rect.min_z}, {rect.min_x, rect.max_z},
                            {rect.max_x, rect.max_z}, {rect.min_x, rect.min_z},
                            {rect.max_x, rect.max_z}, {rect.max_x, rect.min_z}};
    mesh *mesh = &scenery->mesh;
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (grassy) {
            mesh_paint(mesh, grass_colour(scenery->stage, corners[i]), SURFACE_GRASS);
        }
        const vec3 ground = raised(stand_on(scenery->stage, mesh, corners[i]), thickness);
        /* Slopes are lit as if steeper, since nothing else shows their shape from above. */
        const vec3 normal = ground_normal(scenery->stage, corners[i]);
        mesh_vertex(mesh, ground, (vec3){0, 1, 0})->normal =
            unit3(raised(normal, -0.45F * normal.y));
    }
}

void model_paving(scenery *scenery, fogline_rect rect, float thickness) {
    add_patch(scenery, rect, thickness, false);
}

void model_land(scenery *scenery) {
    const fogline_rect area = scenery->area;
    if (!is_outdoors(scenery->stage)) {
        mesh_paint(&scenery->mesh, 0x20262e, SURFACE_PLAIN);
        model_paving(scenery, area, -0.1F);
        mesh_paint(&scenery->mesh, 0xb5a184, SURFACE_FLAGS);
        const fogline_rect bounds = playfield_of(scenery->stage);
        model_paving(
            scenery,
            (fogline_rect){fmaxf(area.min_x, bounds.min_x), fmaxf(area.min_z, bounds.min_z),
                           fminf(area.max_x, bounds.max_x), fminf(area.max_z, bounds.max_z)},
            0);
        return;
    }
    for (int row = 0; row < (int)(area.max_z - area.min_z); row++) {
        for (int column = 0; column < (int)(area.max_x - area.min_x); column++) {
            const vec2 corner = {area.min_x + (float)column, area.min_z + (float)row};
            add_patch(scenery, box_around(corner, (vec2){corner.x + 1, corner.z + 1}), 0, true);
        }
    }
}

/* Too low to hide anyone, so it is no blocker. */
static void add_tuft(scenery *scenery, vec2 at) {
    static const uint32_t petals[] = {0xf2efe0, 0xf0cf5a, 0xb9a4f0};
    mesh *mesh = &scenery->mesh;
    const vec3 root = stand_on(scenery->stage, mesh, at);
    const vec3 across = {0.045F, 0, -0.045F};
    const vec3 up = {0, 1, 0};
    const uint32_t grass = grass_colour(scenery->stage, at);
    vec3 tip = root;
    for (int blade = -1; blade <= 1; blade++) {
        const vec3 foot = advance3(root, across, 1.3F * (float)blade);
        tip = raised(advance3(root, across, 2.6F * (float)blade),
                     0.18F + 0.22F * hash_point(at, (uint32_t)(blade + 4)));
        mesh_paint(mesh, grass, SURFACE_PLAIN);
        mesh_vertex(mesh, advance3(foot, across, -1), up);
        mesh_vertex(mesh, advance3(foot, across, 1), up);
        mesh_paint(mesh, mix_rgb(grass, 0xc2dc80, 0.55F), SURFACE_PLAIN);
        mesh_vertex(mesh, tip, up);
    }
    if (noise(at.x / 2, at.z / 2, 1024, 8) > 0.72F) {
        mesh_paint(mesh, petals[(int)(3 * noise(at.x / 4, at.z / 4, 1024, 9))], SURFACE_PLAIN);
        MESH_LATHE(mesh, tip, 4, at.x, {0.075F, 0}, {0, 0.04F});
    }
}

void model_plants(scenery *scenery) {
    const fogline_rect area = scenery->area;
    const fogline_rect bounds = playfield_of(scenery->stage);
    const int step = 4; /* texels of the ground map */
    for (int row = 0; is_outdoors(scenery->stage) && row < scenery->map_rows; row += step) {
        for (int column = 0; column < scenery->map_columns; column += step) {
            const vec2 corner = {area.min_x + (float)column / GROUND_MAP_DENSITY,
                                 area.min_z + (float)row / GROUND_MAP_DENSITY};
            const vec2 at = {corner.x + 0.3F * hash_point(corner, 1),
                             corner.z + 0.3F * hash_point(corner, 2)};
            const ground_texel texel = scenery->map[row * scenery->map_columns + column];
            if (!texel.paved && !texel.solid && holds(grown(bounds, 3), at) &&
                hash_point(corner, 3) < 0.8F * noise(at.x / 3, at.z / 3, 1024, 7)) {
                add_tuft(scenery, at);
            }
        }
    }
}
