/* Levels written as text, and what the check finds in them. */
#ifndef CHECK_CHECKING_H
#define CHECK_CHECKING_H

#include "fogline/check.h"

#define PROBLEMS_KEPT 8

typedef struct outcome {
    fogline_check_info info;
    fogline_problem problems[PROBLEMS_KEPT]; /* the first few */
} outcome;

/* In the text, ' stands for ". */
fogline_level *level_of(const char *text);

/* Also asserts that the line given for each gap passes through it, and is clear. */
outcome outcome_of(const char *text, const fogline_check_options *options);

void assert_sound(const char *text);

/* Asserts that the level has this problem and no other. */
fogline_problem only_problem(const char *text, fogline_problem_kind kind);

/* A text that grows. Start with {0}, and free `bytes`. */
typedef struct script {
    char *bytes;
    size_t length, capacity;
} script;

void append(script *script, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
