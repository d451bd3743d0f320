/* What the reader and the writer of Fogline's own format share. */
#ifndef FOGLINE_LEVEL_NATIVE_H
#define FOGLINE_LEVEL_NATIVE_H

#define NATIVE_VERSION 2

/* The largest `user` that is written as a number, which JavaScript reads exactly. */
#define MAX_EXACT_USER 9007199254740991LL

/* In the order of their enums, and ended by NULL. */
extern const char *const fogline_layout_kind_words[];
extern const char *const fogline_stagger_words[];

#endif
