// Each indicator is a byte of its own, so none of these needs the lock.
#include "libc/stdio/stream.h"

int feof(FILE *stream) {
    return stream->file.at_end;
}

int ferror(FILE *stream) {
    return stream->file.failed;
}

void clearerr(FILE *stream) {
    stream->file.at_end = stream->file.failed = false;
}
