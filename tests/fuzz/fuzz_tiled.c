/* Seeds: tests/level/fixtures/tiled
 * The input is tried as a map, and then as the tileset or the template of one. */
#include "level_trial.h"

static const char map[] =
    "<map width='2' height='1' tilewidth='16' tileheight='8' orientation='isometric'>"
    "<tileset firstgid='1' source='set.tsx'/>"
    "<layer width='2' height='1'><data encoding='csv'>4,2684354562</data></layer>"
    "<objectgroup><object template='thing.tx'/><object gid='2'/></objectgroup></map>";

static const char tileset[] =
    "<tileset tilewidth='16' tileheight='16'>"
    "<tile id='1'><objectgroup><object width='4' "
    "height='9'><ellipse/></object></objectgroup></tile>"
    "<tile id='3'><properties><property name='door' value='true'/></properties></tile></tileset>";

static const char template[] =
    "<template><object type='collision' width='9' height='4'/></template>";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const trial_file stock[] = {text_file("map", map), text_file(".tsx", tileset),
                                text_file(".tx", template)};
    for (size_t role = 0; role < 3; role++) {
        trial_file files[] = {stock[0], stock[1], stock[2]};
        files[role] = (trial_file){stock[role].ending, data, size};
        try_level(files, 3, trial_options());
    }
    fogline_level_options narrowed = trial_options();
    narrowed.walls = (const char *[]){"Collision:0-2,Hedge"};
    narrowed.wall_count = 1;
    try_level((trial_file[]){{"map", data, size}, stock[1], stock[2]}, 3, narrowed);
    return 0;
}
