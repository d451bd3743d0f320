#include "base/text.h"

#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

span fogline_span_of(const char *text) {
    return (span){text, text + strlen(text)};
}

bool fogline_span_take(span *text, const char *prefix) {
    const char *at = text->at;
    for (; *prefix; prefix++, at++) {
        if (at == text->end || to_lower(*at) != to_lower(*prefix)) {
            return false;
        }
    }
    text->at = at;
    return true;
}

bool fogline_span_take_whole(span *text, uint64_t limit, uint64_t *value) {
    const char *start = text->at;
    *value = 0;
    for (; text->at < text->end && is_digit(*text->at); text->at++) {
        const uint64_t digit = (uint64_t)(*text->at - '0');
        if (digit > limit || *value > (limit - digit) / 10) {
            return false;
        }
        *value = *value * 10 + digit;
    }
    return text->at > start;
}

span fogline_span_take_until(span *text, char separator) {
    const char *found = memchr(text->at, separator, span_size(*text));
    const span before = {text->at, found ? found : text->end};
    text->at = found ? found + 1 : text->end;
    return before;
}

bool fogline_span_is(span text, const char *word) {
    return fogline_span_take(&text, word) && text.at == text.end;
}

bool fogline_same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " -_");
        b += strspn(b, " -_");
        if (!*a || to_lower(*a) != to_lower(*b)) {
            return *a == *b;
        }
    }
}

bool fogline_parse_number(span text, double *value) {
    /* strtod expects the locale's decimal point, and takes words and hexadecimal too. */
    char local[96] = "";
    size_t length = 0;
    for (; text.at < text.end; text.at++) {
        const char digit[] = {*text.at, '\0'};
        if (!strpbrk(digit, "0123456789+-.eE") || length + MB_LEN_MAX >= sizeof local) {
            return false;
        }
        for (const char *at = *digit == '.' ? localeconv()->decimal_point : digit; *at; at++) {
            local[length++] = *at;
        }
    }
    char *end = NULL;
    *value = strtod(local, &end);
    return length > 0 && !*end && isfinite(*value);
}

void fogline_text_append_list(char *buffer, size_t size, const char *format, va_list arguments) {
    const size_t used = strlen(buffer);
    const int length = vsnprintf(buffer + used, size - used, format, arguments);
    if (length >= 0 && (size_t)length >= size - used) {
        size_t cut = size - sizeof "...";
        while (cut > 0 && ((unsigned char)buffer[cut] & 0xC0U) == 0x80U) {
            cut--;
        }
        memset(buffer + cut, '.', size - 1 - cut);
    }
}

void fogline_text_append(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fogline_text_append_list(buffer, size, format, arguments);
    va_end(arguments);
}

const char *fogline_text_format(pool *pool, const char *format, ...) {
    char text[1024] = "";
    va_list arguments;
    va_start(arguments, format);
    fogline_text_append_list(text, sizeof text, format, arguments);
    va_end(arguments);
    return fogline_text_copy(pool, text);
}

const char *fogline_text_copy(pool *pool, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = size > 1 ? fogline_pool_allocate(pool, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}
