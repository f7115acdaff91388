// The largest errors that docs/math.md states, read from its table so that they are what is tested.
#ifndef TEST_MATH_HOST_BOUNDS_H
#define TEST_MATH_HOST_BOUNDS_H

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "test/math/functions.h"

// From the first row of the form "| functions | float | double |" that holds the words.
static inline double bound_in_row(const char *words, enum floating_type type) {
    FILE *page = fopen(MATH_PAGE, "r");
    double bounds[TYPES];
    for (char line[256], first[sizeof line]; page && fgets(line, sizeof line, page);)
        if (sscanf(line, "|%[^|]| %lf | %lf |", first, &bounds[FLOAT], &bounds[DOUBLE]) == 3 &&
            strstr(first, words)) {
            fclose(page);
            return bounds[type];
        }
    printf("Bail out! %s has no bound for %s\n", MATH_PAGE, words);
    exit(EXIT_FAILURE);
}

static inline double documented_bound(const char *function, enum floating_type type) {
    char quoted[32];
    snprintf(quoted, sizeof quoted, "`%s`", function);
    return bound_in_row(quoted, type);
}

static inline double subnormal_bound(enum floating_type type) {
    return bound_in_row("subnormal", type);
}

#endif
