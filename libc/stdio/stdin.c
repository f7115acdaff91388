// Apart from stdout, so that a program that only prints does not even load the code for files.
#include "libc/stdio/stream.h"

static FILE standard_input = {
    .kind = &__lanec_file_stream,
    .is_standard = true,
    .file = {.descriptor = 0, .readable = true, .may_block = true},
};

FILE *const stdin = &standard_input;
