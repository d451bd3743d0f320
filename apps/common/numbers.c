#include "common/numbers.h"

#include "common/complain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *past_spaces(const char *text) {
    return text + strspn(text, " \t");
}

bool scan_number(const char **text, float *number) {
    /* strtof alone would also take "nan", and read the size "0x10" as hexadecimal. */
    char digits[128];
    const size_t length = strspn(*text, "0123456789+-.eE");
    if (length == 0 || length >= sizeof digits) {
        return false;
    }
    memcpy(digits, *text, length);
    digits[length] = '\0';
    char *end = NULL;
    *number = strtof(digits, &end);
    if (*end || !isfinite(*number)) {
        return false;
    }
    *text += length;
    return true;
}

size_t scan_numbers(const char **text, char separator, float *numbers, size_t capacity) {
    for (size_t count = 0; count < capacity;) {
        *text = past_spaces(*text);
        if (!scan_number(text, &numbers[count++])) {
            return 0;
        }
        const char *next = past_spaces(*text);
        if (*next != separator) {
            return count;
        }
        *text = next + 1;
    }
    return 0;
}

size_t parse_numbers(const char *text, char separator, float *numbers, size_t capacity) {
    const size_t count = scan_numbers(&text, separator, numbers, capacity);
    return *past_spaces(text) ? 0 : count;
}

bool option_number(const char *option, const char *text, float least, float most, float *number) {
    if (parse_numbers(text, ',', number, 1) != 1) {
        return complain("--%s: '%s' is not a finite number%s", option, text,
                        strchr(text, ',') ? "; write decimals with a point" : "");
    }
    return (*number >= least && *number <= most) ||
           complain("--%s: %s is not between %g and %g", option, text, least, most);
}

bool option_count(const char *option, const char *text, unsigned least, unsigned most,
                  unsigned *count) {
    float number = 0;
    if (!option_number(option, text, (float)least, (float)most, &number)) {
        return false;
    }
    *count = (unsigned)number;
    return (float)*count == number || complain("--%s: %s is not a whole number", option, text);
}
