/* Tiled's XML, read into the tree that its JSON would give, so that one reader serves both. */
#ifndef FOGLINE_LEVEL_XML_H
#define FOGLINE_LEVEL_XML_H

#include "base/json.h"

bool fogline_is_xml(span text);

/* The root's "type" is its element's name. The tree is absent on failure. */
node fogline_parse_tiled_xml(const place *file, span text);

#endif
