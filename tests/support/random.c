#include "support/random.h"

#include <math.h>

fogline_vec2 random_direction(rng *rng) {
    for (;;) {
        const fogline_vec2 point = random_point(rng, (fogline_rect){-1, -1, 1, 1});
        const float length = sqrtf(point.x * point.x + point.z * point.z);
        if (length > 0.1F && length <= 1) {
            return (fogline_vec2){point.x / length, point.z / length};
        }
    }
}
