#ifndef DEMO_REQUIRE_H
#define DEMO_REQUIRE_H

#include "common/complain.h"

#include <stdlib.h>

/* For the calls of a running game, which fail only when memory runs out. */
#define REQUIRE(call)                                                                              \
    do {                                                                                           \
        if (!succeeded(call, "run " #call)) {                                                      \
            exit(EXIT_BAD_INPUT);                                                                  \
        }                                                                                          \
    } while (0)

#endif
