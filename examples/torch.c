/* Traces the beam of a torch past a pillar, and prints it as an SVG picture. */
#include <fogline/fogline.h>
#include <stdio.h>

int main(void) {
    fogline_world *world = NULL;
    fogline_world_create(NULL, &world);
    fogline_world_add_cylinder(world, (fogline_vec2){5, 1}, 0.6F, NULL, NULL);
    fogline_polygon *polygon = NULL;
    fogline_polygon_create(world, NULL, &polygon);

    fogline_viewer torch;
    fogline_viewer_init(&torch, sizeof torch);
    torch.cone_degrees = 70;
    fogline_vec2 fan[1024];
    size_t count = 0;
    const fogline_status status = fogline_polygon_trace(polygon, &torch, fan, 1024, &count);

    printf("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-1 -9 16 18'><polygon points='");
    for (size_t i = 0; status == FOGLINE_OK && i < count; i++) {
        printf("%.3f,%.3f ", fan[i].x, fan[i].z);
    }
    printf("' fill='gold'/></svg>\n");
    fogline_polygon_destroy(polygon);
    fogline_world_destroy(world);
    return status != FOGLINE_OK;
}
