#include "cli/commands.h"
#include "cli/viewing.h"
#include "common/json.h"

static bool print_rays_as_json(const fogline_lookup_info *info) {
    json_t *distances = json_array();
    json_t *pixels = json_array();
    for (uint32_t i = 0; i < info->ray_count; i++) {
        json_array_append_new(distances, json_of_float(info->distances[i]));
        json_array_append_new(pixels, json_integer(info->pixels[i]));
    }
    return print_json(json_pack("{si so so so}", "rayCount", (int)info->ray_count, "range",
                                json_of_float(info->radius), "distances", distances, "pixels",
                                pixels));
}

static bool print_rays(const fogline_lookup_info *info) {
    static const char bar[] = "################################";
    say("ray   angle  distance  pixel");
    for (uint32_t i = 0; i < info->ray_count; i++) {
        say("%3u  %6.2f  %8.3f  %5u  %.*s", i, 360.0 * i / info->ray_count, info->distances[i],
            info->pixels[i], (info->pixels[i] + 7) / 8, bar);
    }
    return true;
}

int run_rays(const stage *stage, const arguments *arguments) {
    const fogline_viewer viewer = viewer_at(stage, arguments, arguments->at);
    const fogline_lookup_options options = lookup_options_of(arguments);
    warn_if_buried(stage, &viewer);
    fogline_lookup *lookup = NULL;
    fogline_lookup_info info;
    const bool done =
        succeeded(fogline_lookup_create(stage->world, &options, &lookup), "create the lookup") &&
        succeeded(fogline_lookup_update(lookup, &viewer, 0, NULL), "cast the rays") &&
        succeeded(fogline_lookup_get_info(lookup, &info, sizeof info), "read the rays") &&
        (arguments->json ? print_rays_as_json(&info) : print_rays(&info));
    fogline_lookup_destroy(lookup);
    return exit_status(done);
}
