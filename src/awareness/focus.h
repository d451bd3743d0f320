/* Locks, pursuits and retaliation. */
#ifndef FOGLINE_AWARENESS_FOCUS_H
#define FOGLINE_AWARENESS_FOCUS_H

#include "awareness/state.h"

/* Part of an update: makes final what has ended. */
void fogline_advance_engagements(fogline_awareness *awareness);

#endif
