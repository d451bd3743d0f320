/* The soft overlay of a 2D game, rasterised without a GPU and printed as text. */
#include <fogline/fogline.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 72,
    HEIGHT = 30
};

static void require(fogline_status status) {
    if (status != FOGLINE_OK) {
        fprintf(stderr, "%s\n", fogline_status_name(status));
        exit(EXIT_FAILURE);
    }
}

static void run_frame(fogline_overlay *overlay, const fogline_viewer *player, bool in_menu) {
    fogline_overlay_begin_frame(overlay); /* hidden, should this frame leave early */

    fogline_overlay_frame frame;
    fogline_overlay_frame_init(&frame, sizeof frame);
    frame.hide = in_menu ? FOGLINE_HIDE_MENU : 0;
    frame.elapsed = 1.0F / 60;
    require(fogline_look_down((fogline_rect){-18, -15, 18, 15}, frame.view_projection));
    require(fogline_overlay_update(overlay, &frame, player, 1, sizeof *player, NULL));
}

int main(void) {
    fogline_world *world = NULL;
    require(fogline_world_create(NULL, &world));
    const fogline_vec2 wall[] = {{4, -3}, {4, 3}};
    require(fogline_world_add_wall(world, wall, 2, 0.2F, NULL, NULL));
    require(fogline_world_add_cylinder(world, (fogline_vec2){-3, -3}, 0.8F, NULL, NULL));

    fogline_viewer player;
    fogline_viewer_init(&player, sizeof player);
    fogline_overlay *overlay = NULL;
    require(fogline_overlay_create(world, NULL, &overlay));
    run_frame(overlay, &player, false);

    uint8_t opacity[HEIGHT * WIDTH];
    require(fogline_overlay_rasterise_screen(overlay, NULL, WIDTH, HEIGHT, opacity));
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        putchar(" .:-=+*%#"[(opacity[i] + 6) / 12]);
        if (i % WIDTH == WIDTH - 1) {
            putchar('\n');
        }
    }
    fogline_overlay_destroy(overlay);
    fogline_world_destroy(world);
    return 0;
}
