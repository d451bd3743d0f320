#include "base/maths.h"
#include "base/sized.h"
#include "base/status.h"
#include "overlay/overlay.h"

static const fogline_calibration default_calibration = {
    .size = sizeof(fogline_calibration),
    .clear_radius = 11.25F,
    .vision_radius = FOGLINE_PLAYER_RANGE,
    .edge_softness = 1.35F,
    .angular_softness = 1.8F,
    .obstacle_darkness = 0.32F,
    .max_opacity = 0.38F,
    .colour = {0x07 / 255.0F, 0x10 / 255.0F, 0x1a / 255.0F},
};

void fogline_calibration_init(fogline_calibration *calibration, size_t size) {
    init_sized(calibration, size, &default_calibration, sizeof default_calibration);
}

static fogline_status check_up_to(const float *values, size_t count, float most) {
    for (size_t i = 0; i < count; i++) {
        TRY(check_coordinate(values[i]));
        if (values[i] < 0 || values[i] > most) {
            return FOGLINE_ERROR_ARGUMENT;
        }
    }
    return FOGLINE_OK;
}

fogline_status fogline_read_calibration(const fogline_calibration *given,
                                        fogline_calibration *calibration) {
    *calibration = default_calibration;
    TRY(read_sized(calibration, sizeof *calibration, given));
    const float lengths[] = {calibration->clear_radius, calibration->vision_radius,
                             calibration->edge_softness, calibration->angular_softness};
    const float shares[] = {calibration->obstacle_darkness, calibration->max_opacity,
                            calibration->colour[0], calibration->colour[1], calibration->colour[2]};
    TRY(check_up_to(lengths, sizeof lengths / sizeof *lengths, FOGLINE_MAX_COORDINATE));
    TRY(check_up_to(shares, sizeof shares / sizeof *shares, 1));
    return calibration->vision_radius > 0 ? FOGLINE_OK : FOGLINE_ERROR_ARGUMENT;
}

fogline_status fogline_calibration_advise(const fogline_calibration *calibration,
                                          uint32_t *advice) {
    if (!advice) {
        return FOGLINE_ERROR_NULL;
    }
    fogline_calibration whole;
    TRY(fogline_read_calibration(calibration, &whole));
    const float softness = min_float(whole.edge_softness, whole.angular_softness);
    *advice = (whole.clear_radius >= whole.vision_radius ? FOGLINE_ADVICE_HARD_RIM : 0U) |
              (whole.obstacle_darkness > 0.5F ? FOGLINE_ADVICE_DARK_WALLS : 0U) |
              (softness < whole.vision_radius / 32 ? FOGLINE_ADVICE_SHARP_WALLS : 0U) |
              (whole.max_opacity > 0.7F ? FOGLINE_ADVICE_NEAR_BLACK : 0U);
    return FOGLINE_OK;
}
