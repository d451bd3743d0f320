/* One level of an LDtk project. */
#ifndef FOGLINE_LEVEL_LDTK_LEVEL_H
#define FOGLINE_LEVEL_LDTK_LEVEL_H

#include "base/json.h"

/* `project` has the definitions of the layers, and is absent for a level file that is read alone.
 */
void fogline_read_ldtk_level(const node *project, const node *level);

#endif
