#include "common/complain.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void *or_give_up(void *memory) {
    if (!memory) {
        fprintf(stderr, "%s: out of memory\n", program_name);
        exit(EXIT_BAD_INPUT);
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return or_give_up(calloc(count ? count : 1, size));
}

void *reallocate(void *memory, size_t count, size_t size) {
    return or_give_up(count <= SIZE_MAX / size ? realloc(memory, count * size) : NULL);
}

static void make_printable(char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '\x7F') {
            *text = '?';
        }
    }
}

static char *format_text(const char *format, va_list values) {
    va_list measured;
    va_copy(measured, values);
    const int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    const size_t size = (size_t)(length > 0 ? length : 0) + 1;
    char *text = allocate(size, 1);
    vsnprintf(text, size, format, values);
    make_printable(text);
    return text;
}

bool complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = format_text(format, values);
    va_end(values);
    fprintf(stderr, "%s: %s\n", program_name, text);
    free(text);
    return false;
}

void say(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = format_text(format, values);
    va_end(values);
    puts(text);
    free(text);
}

void say_part(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = format_text(format, values);
    va_end(values);
    fputs(text, stdout);
    free(text);
}

bool succeeded(fogline_status status, const char *doing) {
    return status == FOGLINE_OK || complain("cannot %s: %s", doing, fogline_status_name(status));
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
