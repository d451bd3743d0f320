/* Hard-edged fog: the visibility polygon is drawn into a mask from above, and a shader of our own
 * reads the mask where the overlay's ground function says that each pixel lies. */
#ifndef DEMO_POLYGON_LOOK_H
#define DEMO_POLYGON_LOOK_H

#include "demo/draw/gpu.h"
#include "demo/model/action.h"

typedef struct polygon_look {
    GLuint mask_program, fog_program;
    GLuint mask, framebuffer;
    gpu_buffer fan;
} polygon_look;

polygon_look polygon_look_create(void);

/* Draws nothing while the overlay is hidden. */
void polygon_look_draw(polygon_look *look, const fan *fan, float range,
                       const fogline_overlay_info *overlay, const fogline_calibration *calibration,
                       GLuint depth_texture);

#endif
