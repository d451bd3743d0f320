/* The part of an update that turns changes of sight into events, memories and fades. */
#ifndef FOGLINE_AWARENESS_NEWS_H
#define FOGLINE_AWARENESS_NEWS_H

#include "awareness/state.h"

/* Compares the survey with the traces, and makes room for all that may follow. */
fogline_status fogline_gather_news(fogline_awareness *awareness);

/* Rewrites the events and the notes. It needs the last update's traces, holds and time. */
void fogline_tell_news(fogline_awareness *awareness, float elapsed, bool sight_changed);

/* Brings the traces up to date. */
void fogline_retrace_actors(fogline_awareness *awareness);

#endif
