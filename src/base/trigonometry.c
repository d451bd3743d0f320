/* Sine, cosine and arctangent from Taylor series, in plain arithmetic. */
#include "base/maths.h"

/* Within an eighth of a turn, where eight terms are exact to a double's last bits. */
static void sine_and_cosine(double radians, double *sine, double *cosine) {
    static const double inverse[] = {
        1.0 / (1 * 2),   1.0 / (2 * 3),   1.0 / (3 * 4),   1.0 / (4 * 5),  1.0 / (5 * 6),
        1.0 / (6 * 7),   1.0 / (7 * 8),   1.0 / (8 * 9),   1.0 / (9 * 10), 1.0 / (10 * 11),
        1.0 / (11 * 12), 1.0 / (12 * 13), 1.0 / (13 * 14), 1.0 / (14 * 15)};
    const double square = radians * radians;
    double odd = 1;
    double even = 1;
    for (int term = 12; term >= 0; term -= 2) {
        even = 1 - square * inverse[term] * even;
        odd = 1 - square * inverse[term + 1] * odd;
    }
    *sine = radians * odd;
    *cosine = even;
}

void fogline_direction_of(double turns, double *x, double *z) {
    const double quarters = (turns - floor(turns)) * 4;
    const int quarter = (int)quarters;
    const double part = quarters - quarter;

    double along = 0.7071067811865476;
    double across = along;
    if (part < 0.5) {
        sine_and_cosine(part * (TWO_PI / 4), &across, &along);
    } else if (part > 0.5) {
        sine_and_cosine((1 - part) * (TWO_PI / 4), &along, &across);
    }
    /* Subtracting from 0 leaves no negative zero. */
    const double turned[] = {along, across, 0 - along, 0 - across};
    *x = turned[(4 - quarter) & 3];
    *z = turned[(5 - quarter) & 3];
}

/* For a ratio from 0 to 1. Halving the angle twice makes the series converge fast. */
static double arctangent(double ratio) {
    ratio /= 1 + sqrt(1 + ratio * ratio);
    ratio /= 1 + sqrt(1 + ratio * ratio);
    double sum = 0;
    for (int power = 19; power > 0; power -= 2) {
        sum = 1.0 / power - ratio * ratio * sum;
    }
    return 4 * ratio * sum;
}

double fogline_turns_of(double x, double z) {
    const double larger = max_double(fabs(x), fabs(z));
    if (larger == 0) {
        return 0;
    }
    double turns = arctangent(min_double(fabs(x), fabs(z)) / larger) / TWO_PI;
    turns = fabs(z) > fabs(x) ? 0.25 - turns : turns;
    turns = x < 0 ? 0.5 - turns : turns;
    turns = z < 0 ? 1 - turns : turns;
    return turns < 1 ? turns : 0;
}
