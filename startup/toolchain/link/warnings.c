#include "startup/toolchain/link/link.h"

#include <stdio.h>

bool warnings_are_fatal;

void warn_of(const char *text) {
    if (warnings_are_fatal)
        fatal("%s", text);
    fprintf(stderr, "lanec: warning: %s\n", text);
}
