/* Whether any part of a body is in sight. */
#ifndef FOGLINE_SIGHT_BODY_H
#define FOGLINE_SIGHT_BODY_H

#include "sight/line.h"
#include "world/viewer.h"

/* An upright cylinder, and a point on its axis that counts as part of it. */
typedef struct upright_body {
    fogline_vec3 centre;
    float radius;
    float min_y, max_y;
} upright_body;

typedef struct body_view {
    const fogline_world *world;
    line_filter filter;
    fogline_vec3 eye;
    float range;
    cone cone;
} body_view;

/* True only if some point of the body is in the range and the cone, with a clear line to it. */
bool fogline_body_is_seen(const body_view *view, const upright_body *body);

/* For a disc at (dx, dz) from the eye. */
bool fogline_cone_meets_disc(const cone *cone, float dx, float dz, float radius);

#endif
