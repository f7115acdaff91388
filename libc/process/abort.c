#include "libc/internal/exit.h"
#include <stdlib.h>

void abort(void) {
    __lanec_fatal("abort was called");
}
