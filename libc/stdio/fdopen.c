#include "libc/internal/host_call.h"
#include "libc/stdio/stream.h"

__attribute__((noinline)) FILE *fdopen(int descriptor, const char *mode) {
    int flags = __lanec_parse_mode(mode);
    if (flags >= 0)
        flags = (int)result_or_errno(__lanec_change_mode(descriptor, flags));
    FILE *stream = flags < 0 ? NULL : __lanec_stream_acquire();
    return stream ? __lanec_stream_open(stream, flags, descriptor, true) : NULL;
}
