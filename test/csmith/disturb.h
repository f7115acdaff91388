// Gives a variable of csmith's program a value that depends on the program's argument.
#ifndef TEST_CSMITH_DISTURB_H
#define TEST_CSMITH_DISTURB_H

#include <stdlib.h>

static unsigned noise;

__attribute__((noinline)) static unsigned long disturbed(unsigned long value) {
    noise = noise * 1664525 + 1013904223;
    return noise >> 30 == 0 ? 0 : noise >> 30 == 1 ? value ^ noise >> 8 : value;
}

#define DISTURB(variable, ...) ((variable) = disturbed(variable))

#endif
