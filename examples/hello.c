#include <fogline/fogline.h>
#include <stdio.h>

int main(void) {
    fogline_world *world = NULL;
    fogline_world_create(NULL, &world);
    fogline_blocker_id gate;
    fogline_world_add_wall(world, (fogline_vec2[]){{2, -2}, {2, 2}}, 2, 0.1F, NULL, &gate);
    fogline_viewer guard;
    fogline_viewer_init(&guard, sizeof guard);
    for (int open = 0; open <= 1; open++) {
        fogline_world_set_blocker_active(world, gate, !open);
        fogline_perception thief;
        fogline_sight_perceive(world, &guard, (fogline_vec3){5, 1, 0}, &thief, sizeof thief);
        printf("gate %s: %s\n", open ? "open" : "shut", thief.visible ? "seen" : "hidden");
    }
    fogline_world_destroy(world);
}
