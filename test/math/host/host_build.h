// The library's host build, as a test linked beside the host's own libm sees it.
#ifndef TEST_MATH_HOST_HOST_BUILD_H
#define TEST_MATH_HOST_HOST_BUILD_H

#include "test/math/functions.h"

extern const struct math_function device_math_functions[FUNCTIONS];

// The tests link only the math part, and supply the one thing it needs from the rest.
static int device_errno;

int *device___errno_location(void) {
    return &device_errno;
}

#endif
