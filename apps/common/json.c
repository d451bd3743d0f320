#include "common/json.h"

#include "common/complain.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FLOAT_ROUND_TRIP_DIGITS 9

json_t *json_of_float(float number) {
    if (!isfinite(number)) {
        return json_null();
    }
    char text[32];
    for (int digits = FLT_DIG; digits <= FLOAT_ROUND_TRIP_DIGITS; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtof(text, NULL) == number) {
            break;
        }
    }
    return json_real(strtod(text, NULL));
}

json_t *json_of_text(const char *text) {
    json_t *value = text ? json_string(text) : json_null();
    if (value || !text) {
        return value;
    }
    char *plain = allocate(strlen(text) + 1, 1);
    for (size_t i = 0; text[i]; i++) {
        plain[i] = (char)((unsigned char)text[i] < 0x80 ? text[i] : '?');
    }
    value = json_string(plain);
    free(plain);
    return value;
}

json_t *json_of_vec2(fogline_vec2 point) {
    return json_pack("[oo]", json_of_float(point.x), json_of_float(point.z));
}

json_t *json_of_vec3(fogline_vec3 point) {
    return json_pack("[ooo]", json_of_float(point.x), json_of_float(point.y),
                     json_of_float(point.z));
}

json_t *json_of_rect(fogline_rect rect) {
    return json_pack("[oooo]", json_of_float(rect.min_x), json_of_float(rect.min_z),
                     json_of_float(rect.max_x), json_of_float(rect.max_z));
}

bool print_json(json_t *value) {
    char *line = json_dumps(value, JSON_REAL_PRECISION(FLOAT_ROUND_TRIP_DIGITS));
    json_decref(value);
    if (!line) {
        return complain("out of memory");
    }
    puts(line);
    free(line);
    return true;
}
