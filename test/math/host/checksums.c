// Prints what device/same_as_host.c must print on every GPU.
#include <stdio.h>

#include "test/math/host/host_build.h"
#include "test/math/sample.h"

int main(void) {
    for (int i = 0; i < FUNCTIONS; i++) {
        const struct math_function *function = &device_math_functions[i];
        printf("%08x %s\n", sample_checksum(function, &device_errno, 0, 1), function->name);
    }
}
