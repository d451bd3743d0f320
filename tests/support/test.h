/* What every test file starts with. */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "fogline/fogline.h"

/* Declares a test that needs no state from cmocka. */
#define TEST(name) static void name(void **unused_state __attribute__((unused)))

#define assert_status(call, expected)                                                              \
    assert_string_equal(fogline_status_name(call), fogline_status_name(expected))

#define assert_ok(call) assert_status(call, FOGLINE_OK)

#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        const double near_value = (double)(value);                                                 \
        const double near_expected = (double)(expected);                                           \
        if (!(fabs(near_value - near_expected) <= (double)(tolerance))) {                          \
            fail_msg("%s is %.9g, not %.9g", #value, near_value, near_expected);                   \
        }                                                                                          \
    } while (0)

#endif
