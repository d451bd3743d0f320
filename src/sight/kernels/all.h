/* The kernels, in the order in which they build on one another. A file includes sight/kernels.h,
 * one wide-float type, and then this. */
#include "base/wide/maths.h"

#include "sight/kernels/verdict.h"

#include "sight/kernels/line.h"

#include "sight/kernels/nearby.h"

#include "sight/kernels/fan.h"
#include "sight/kernels/fill.h"

#include "sight/kernels/ring.h"

#include "sight/kernels/boxes.h"

#define SIGHT_KERNELS                                                                              \
    {                                                                                              \
        line_meets_obstacle, leg_meets_obstacle, fan_meets_obstacles, fan_meets_tiles,             \
            fill_obstacles, fill_tiles, encode_pixels                                              \
    }
