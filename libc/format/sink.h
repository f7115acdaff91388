// The printf engine and where its bytes go. The engine takes no lock and does not allocate.
#ifndef LIBC_FORMAT_SINK_H
#define LIBC_FORMAT_SINK_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

// Embed it first in a larger struct to give `flush` more state.
struct sink {
    char *next; // the room is [next, end)
    char *end;
    size_t count; // all bytes produced, stored or not; starts at 0
    // Called when bytes remain and next == end. Makes room by moving next or end, and returns true;
    // or returns false, and is then set to NULL. Without it bytes are counted but dropped.
    // It is not called at the end: what is then before `next` is the owner's to deliver.
    bool (*flush)(struct sink *);
};

void __lanec_sink_write(struct sink *sink, const char *bytes, size_t size);
void __lanec_sink_repeat(struct sink *sink, char byte, size_t times);

// Writes `text` up to its first `stop` or its terminator, and returns where that is.
const char *__lanec_sink_write_until(struct sink *sink, const char *text, char stop);

// Returns sink->count, or -1 with errno set (EOVERFLOW, EILSEQ, EINVAL). Adds no terminator. Works
// on a copy of `arguments`, so the caller may format the same list again.
int __lanec_format(struct sink *sink, const char *format, va_list arguments);

#endif
