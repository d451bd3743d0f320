#ifndef FOGLINE_BASE_STATUS_H
#define FOGLINE_BASE_STATUS_H

#include "fogline/base.h"

/* Hands a failure on to the caller. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const fogline_status tried = (call);                                                       \
        if (tried != FOGLINE_OK) {                                                                 \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

#endif
