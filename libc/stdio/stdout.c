#include "libc/stdio/stream.h"
#include "rpc/wire/ring_record.h"

#define OUTPUT_STREAM(number)                                                                      \
    {                                                                                              \
        .kind = &__lanec_ring_stream, .ring = (number), .is_standard = true, .file = {             \
            .descriptor = (number),                                                                \
            .writable = true                                                                       \
        }                                                                                          \
    }

static FILE standard_output = OUTPUT_STREAM(RING_STDOUT);
static FILE standard_error = OUTPUT_STREAM(RING_STDERR);

FILE *const stdout = &standard_output;
FILE *const stderr = &standard_error;
