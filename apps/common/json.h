/* The apps' results as JSON values. */
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include "fogline/base.h"

#include <jansson.h>

/* The shortest decimal that reads back as this float; null if it is not finite. */
json_t *json_of_float(float number);

/* Null for NULL. If it is not UTF-8, as a path need not be, the bytes past ASCII become '?'. */
json_t *json_of_text(const char *text);

json_t *json_of_vec2(fogline_vec2 point);
json_t *json_of_vec3(fogline_vec3 point);
json_t *json_of_rect(fogline_rect rect);

/* Prints the value as one line of standard output, and releases it. NULL, which Jansson's
 * builders give when they fail, is an error. */
bool print_json(json_t *value);

#endif
