/* Small Tiled maps, written in a line or two. */
#ifndef TESTS_TILED_H
#define TESTS_TILED_H

#include "levels.h"

#define SQUARES "orientation='orthogonal' tilewidth='16' tileheight='16'"
#define DIAMONDS "orientation='isometric' tilewidth='64' tileheight='32'"

#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define TILESET(attributes, tiles)                                                                 \
    "<tileset firstgid='1' tilewidth='16' tileheight='16' " attributes ">" tiles "</tileset>"
#define PLAIN_TILES TILESET("", "")
#define SHAPES(objects) "<objectgroup>" objects "</objectgroup>"

/* A map of three cells in a row, and one of its layers. */
#define MAP(grid, content) "<map " grid " width='3' height='1'>" content "</map>"
#define LAYER(name, content, cells)                                                                \
    "<layer name='" name "' width='3' height='1'>" content "<data encoding='csv'>" cells           \
    "</data></layer>"
#define OBJECTS(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"

#endif
