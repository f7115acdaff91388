#include "libc/stdio/stream.h"
#include "rpc/wire/ring_record.h"

static FILE standard_input = {.file = {.descriptor = 0, .readable = true}};
static FILE standard_output = {.file = {.descriptor = RING_STDOUT, .ring = RING_STDOUT}};
static FILE standard_error = {.file = {.descriptor = RING_STDERR, .ring = RING_STDERR}};

FILE *const stdin = &standard_input;
FILE *const stdout = &standard_output;
FILE *const stderr = &standard_error;
