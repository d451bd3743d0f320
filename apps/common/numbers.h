/* Numbers as people type them into arguments and lists. */
#ifndef COMMON_NUMBERS_H
#define COMMON_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>

/* Reads a finite decimal number at *text and moves past it. Says nothing on failure. */
bool scan_number(const char **text, float *number);

/* Reads numbers with `separator` and perhaps spaces between, and moves past the last. Returns how
 * many, or 0 if there are more than `capacity` or one is malformed. Says nothing. */
size_t scan_numbers(const char **text, char separator, float *numbers, size_t capacity);

/* The same for a text that holds nothing else. */
size_t parse_numbers(const char *text, char separator, float *numbers, size_t capacity);

/* The value of --`option` as one number from `least` to `most`. */
bool option_number(const char *option, const char *text, float least, float most, float *number);

/* The same for a whole number. */
bool option_count(const char *option, const char *text, unsigned least, unsigned most,
                  unsigned *count);

#endif
