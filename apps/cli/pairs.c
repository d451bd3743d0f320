#include "cli/pairs.h"

#include "common/complain.h"
#include "common/files.h"
#include "common/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define SPACES " \t"
#define MOST_NUMBERS 7

typedef struct line {
    const char *path;
    size_t number;
    const char *text; /* without its end or a comment */
} line;

static bool complain_of_word(line line, const char *word, const char *separators) {
    const size_t length = strcspn(word, separators);
    return complain("%s: line %zu: '%.*s' is not a finite number%s", line.path, line.number,
                    (int)(length < 40 ? length : 40), word,
                    memchr(word, ',', length) ? "; write decimals with a point" : "");
}

/* A line has one kind of separator, so that "1,5 0 2,5 ..." is never read as more numbers. */
static char separator_of(const char *text) {
    if (strchr(text, ';')) {
        return ';';
    }
    for (const char *at = text; *(at += strcspn(at, SPACES));) {
        const char *after = at + strspn(at, SPACES);
        if (at > text && at[-1] != ',' && *after && *after != ',') {
            return ' ';
        }
        at = after;
    }
    return ',';
}

/* A spreadsheet may put every cell in quotes. */
static bool scan_cell(const char **text, float *number) {
    const bool quoted = **text == '"';
    *text += quoted;
    if (!scan_number(text, number) || (quoted && **text != '"')) {
        return false;
    }
    *text += quoted;
    return true;
}

static bool read_numbers(line line, float numbers[MOST_NUMBERS], size_t *count) {
    const char separator = separator_of(line.text);
    const char separators[] = {separator, ' ', '\t', '\0'};
    const char *text = line.text;
    /* A spreadsheet pads its short rows with separators. */
    for (*count = 0; text[strspn(text, separators)]; ++*count) {
        const char *word = text += strspn(text, SPACES);
        float number = 0;
        if (!scan_cell(&text, &number) || !strchr(separators, *text)) {
            return complain_of_word(line, word, separators);
        }
        if (*count < MOST_NUMBERS) {
            numbers[*count] = number;
        }
        text += strspn(text, SPACES);
        text += *text == separator;
    }
    return true;
}

/* Sets `count` to 0 for a blank line, or else to 1. */
static bool read_pair(line line, float range, pair *out, size_t *count) {
    float numbers[MOST_NUMBERS] = {[MOST_NUMBERS - 1] = range};
    if (!read_numbers(line, numbers, count)) {
        return false;
    }
    if (*count != 0 && *count != MOST_NUMBERS - 1 && *count != MOST_NUMBERS) {
        return complain("%s: line %zu: it has %zu number%s, where `x y z x y z [range]` has 6 or 7",
                        line.path, line.number, *count, plural(*count));
    }
    for (size_t i = 0; i < MOST_NUMBERS - 1; i++) {
        if (fabsf(numbers[i]) > FOGLINE_MAX_COORDINATE) {
            return complain("%s: line %zu: %g is past the limit of %.0f", line.path, line.number,
                            numbers[i], FOGLINE_MAX_COORDINATE);
        }
    }
    *out = (pair){
        {numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}, numbers[6]};
    *count = *count != 0;
    return true;
}

/* Ends the line at *text in place, and moves to the next. */
static const char *cut_line(char **text) {
    char *start = *text;
    char *end = start + strcspn(start, "\r\n");
    *text = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    /* Only with a space after it, or a spreadsheet's #N/A would silently drop a line. */
    char *hash = strchr(start, '#');
    if (hash && strchr(SPACES, hash[strspn(hash, "#")])) {
        *hash = '\0';
    }
    return start + (strncmp(start, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
}

static pair *parse_pairs(const char *path, char *text, float range, size_t *count) {
    size_t capacity = 64;
    pair *pairs = allocate(capacity, sizeof *pairs);
    for (size_t number = 1; *text; number++) {
        if (*count == capacity) {
            pairs = reallocate(pairs, capacity *= 2, sizeof *pairs);
        }
        size_t added = 0;
        if (!read_pair((line){path, number, cut_line(&text)}, range, &pairs[*count], &added)) {
            free(pairs);
            return NULL;
        }
        *count += added;
    }
    if (*count == 0) {
        complain("%s: it has no line of `x y z x y z [range]`", path);
        free(pairs);
        return NULL;
    }
    return pairs;
}

pair *read_pairs(const char *path, float range, size_t *count) {
    size_t size = 0;
    char *text = read_file(path, &size);
    pair *pairs = NULL;
    *count = 0;
    if (text && strlen(text) != size) {
        complain("%s: it has zero bytes, as UTF-16 does; save it as UTF-8 text", path);
    } else if (text) {
        pairs = parse_pairs(path, text, range, count);
    }
    free(text);
    return pairs;
}
