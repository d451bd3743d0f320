/* The built-in level: estate.json, embedded by the build. */
#ifndef COMMON_ESTATE_H
#define COMMON_ESTATE_H

#include <stddef.h>

#define ESTATE_NAME "estate"

extern const unsigned char estate_json[];
extern const size_t estate_json_size;

#endif
