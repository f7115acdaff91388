// One number or string being read from a source, by scanf or by strtol, strtod and their kin.
#ifndef LIBC_FORMAT_FIELD_H
#define LIBC_FORMAT_FIELD_H

#include "libc/format/source.h"
#include <stdint.h>

// Both positions are values of source->count.
struct field {
    struct source *source;
    size_t limit;
    size_t accepted; // the end of the longest whole number so far: 2 after "12e+"
};

static inline int field_peek(struct field *field) {
    return field->source->count == field->limit ? END_OF_SOURCE : source_peek(field->source);
}

// Consumes the byte just seen, and looks at the one after it.
static inline int field_next(struct field *field) {
    source_advance(field->source);
    return field_peek(field);
}

// A source that never ends: the terminator stops every number.
static inline struct source string_source(const char *text) {
    return (struct source){.next = (const unsigned char *)text};
}

static inline struct field unlimited_field(struct source *source) {
    return (struct field){.source = source, .limit = SIZE_MAX};
}

// Reads a float, or a double, correctly rounded, and returns its bits. Sets errno if it is out of
// range.
uint64_t __lanec_scan_float(struct field *field, bool is_double);

#endif
