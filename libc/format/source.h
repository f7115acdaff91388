// The scanf engine and where its bytes come from. The engine takes no lock.
#ifndef LIBC_FORMAT_SOURCE_H
#define LIBC_FORMAT_SOURCE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

enum { END_OF_SOURCE = -1 };

// Embed it first in a larger struct to give `refill` more state. A byte is looked at before it is
// taken, so nothing is ever pushed back: after a scan, `next` is the first byte not consumed.
struct source {
    const unsigned char *next; // the bytes at hand are [next, end)
    const unsigned char *end;
    size_t count; // bytes consumed; starts at 0
    // Called when next == end. Points them at one byte or more and returns true; or returns false
    // at the end of input or on an error, and is then set to NULL.
    bool (*refill)(struct source *);
};

// The next byte, left in place, or END_OF_SOURCE.
static inline int source_peek(struct source *source) {
    if (source->next != source->end || (source->refill && source->refill(source)))
        return *source->next;
    source->refill = NULL;
    return END_OF_SOURCE;
}

// Consumes the byte that source_peek has just returned.
static inline void source_advance(struct source *source) {
    source->next++;
    source->count++;
}

// Returns what scanf does: the number of items assigned, or EOF.
int __lanec_scan(struct source *source, const char *format, va_list arguments);

#endif
