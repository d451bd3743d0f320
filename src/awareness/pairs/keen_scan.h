/* What the keen actors perceive. Each looks for itself, since senses are not mutual. */
#ifndef FOGLINE_AWARENESS_PAIRS_KEEN_SCAN_H
#define FOGLINE_AWARENESS_PAIRS_KEEN_SCAN_H

#include "awareness/state.h"

/* For a pair cache that has just been refreshed. */
fogline_status fogline_scan_keen_actors(fogline_awareness *awareness);

#endif
