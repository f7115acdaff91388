// The inside of the scanf engine.
#ifndef LIBC_FORMAT_SCAN_H
#define LIBC_FORMAT_SCAN_H

#include "libc/format/source.h"

enum scan_outcome { SCAN_MATCHED, SCAN_MISMATCH, SCAN_INPUT_FAILED };

struct scan_spec {
    unsigned position; // from 1, or 0 for the next argument
    bool assigns, allocates;
    size_t width;
    unsigned size; // from parse_length
    char conversion;
    const char *set, *set_end; // what stands between [ and ]
};

// %c, %s and %[. The source is not at its end. `object` is NULL if nothing is assigned.
enum scan_outcome __lanec_scan_text(struct source *source, const struct scan_spec *spec,
                                    void *object);

#endif
