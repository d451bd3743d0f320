/* One seeded game that uses every module of the core, for comparing platforms. It needs only the
 * core and support/random.h, and does no I/O, so it also builds as WebAssembly with no imports. */
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include "fogline/base.h"

/* A hash of the bits of every result, or 0 if a call failed. `tasks` may be NULL. */
uint64_t scenario_run(fogline_simd simd, const fogline_tasks *tasks);

#endif
