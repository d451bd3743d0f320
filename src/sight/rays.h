/* The distances of an angular lookup. */
#ifndef FOGLINE_SIGHT_RAYS_H
#define FOGLINE_SIGHT_RAYS_H

#include "fogline/viewer.h"
#include "sight/kernels.h"

void fogline_aim_rays(ray_table *rays, uint32_t count);

/* The viewer is checked, and its range finite. There is room for RAY_TABLE_SIZE distances. */
void fogline_cast_rays(const fogline_world *world, const fogline_viewer *viewer,
                       const ray_table *rays, float *distances);

#endif
