#include "overlay/fixture.h"

#include "support/random.h"

void fixture_open(fixture *fixture, const fogline_lookup_options *options) {
    memset(fixture, 0, sizeof *fixture);
    fixture->world = heap_world(&fixture->heap);
    assert_ok(fogline_overlay_create(fixture->world, options, &fixture->overlay));
    fogline_overlay_frame_init(&fixture->frame, sizeof fixture->frame);
    for (size_t i = 0; i < FOGLINE_MAX_OVERLAY_VIEWERS; i++) {
        fogline_viewer_init(&fixture->party[i], sizeof fixture->party[i]);
    }
    fixture->party_size = 1;
}

void fixture_close(fixture *fixture) {
    fogline_overlay_destroy(fixture->overlay);
    fogline_world_destroy(fixture->world);
    assert_int_equal(fixture->heap.bytes, 0);
}

bool fixture_update(fixture *fixture) {
    bool rewritten = false;
    fogline_overlay_begin_frame(fixture->overlay);
    assert_ok(fogline_overlay_update(fixture->overlay, &fixture->frame, fixture->party,
                                     fixture->party_size, sizeof *fixture->party, &rewritten));
    return rewritten;
}

fogline_status fixture_try_update(fixture *fixture) {
    return fogline_overlay_update(fixture->overlay, &fixture->frame, fixture->party,
                                  fixture->party_size, sizeof *fixture->party, NULL);
}

fogline_overlay_info fixture_info(const fixture *fixture) {
    fogline_overlay_info info;
    assert_ok(fogline_overlay_get_info(fixture->overlay, &info, sizeof info));
    return info;
}

float fixture_opacity(const fixture *fixture, float x, float z) {
    return fogline_overlay_opacity(fixture->overlay, (fogline_vec2){x, z});
}

fogline_blocker_id fixture_add_wall(fixture *fixture, float x, float height) {
    const fogline_vec2 ends[] = {{x, -30}, {x, 30}};
    fogline_blocker_options options;
    fogline_blocker_options_init(&options, sizeof options);
    options.min_y = 0;
    options.max_y = height;
    fogline_blocker_id id;
    assert_ok(fogline_world_add_wall(fixture->world, ends, 2, 0.1F, &options, &id));
    return id;
}

void fixture_add_pillars(fixture *fixture, uint64_t seed) {
    rng rng = {seed};
    for (int i = 0; i < 50; i++) {
        fogline_vec2 centre = random_point(&rng, (fogline_rect){2, -20, 20, 20});
        centre.x *= i % 2 ? 1 : -1;
        const float radius = random_between(&rng, 0.2F, 1);
        assert_ok(fogline_world_add_cylinder(fixture->world, centre, radius, NULL, NULL));
    }
}
