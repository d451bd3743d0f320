/* What is laid over a plan: people, lines and labels. Labels keep off whatever was marked before
 * them, and one that finds no room is left out. */
#ifndef CLI_PICTURE_MARKS_H
#define CLI_PICTURE_MARKS_H

#include "cli/picture/picture.h"

bool is_in_view(const picture *picture, fogline_vec2 point);

/* A token at its feet, and a fan if it has a cone. */
void mark_viewer(picture *picture, const fogline_viewer *viewer, ink ink);

/* Whether the level's actors are too many in this view for a token and a label each. */
bool is_crowded(const picture *picture);

/* A much smaller token, for one of a crowd. */
void mark_speck(picture *picture, const fogline_viewer *viewer, ink ink);

/* A circle around a place, which leaves the place itself in plain view. */
void mark_circle(picture *picture, fogline_vec2 at, ink ink);

/* A line of sight, dashed. */
void mark_line(picture *picture, fogline_vec3 from, fogline_vec3 to, ink ink);

/* A plate of the ink beside a token. `detail`, which may be empty, is a second, fainter line. */
void mark_label(picture *picture, fogline_vec2 at, const char *name, const char *detail, ink ink);

/* Plain small text beside a thing. */
void mark_note(picture *picture, fogline_vec2 at, const char *text);

#endif
