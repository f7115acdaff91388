// A mapping is a block of the heap. For a file it holds a copy.
#ifndef LIBC_MAPPING_MAPPING_H
#define LIBC_MAPPING_MAPPING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PAGE_BYTES = 4096 };

struct mapping {
    struct mapping *next;
    unsigned char *bytes;
    size_t size; // whole pages
    size_t live_pages;
    int64_t offset;
    bool is_anonymous;
    bool shares_file; // and then has a descriptor of its own
    int descriptor;
    unsigned char *clean; // if that is writable: the bytes as they were last read or written
    bool is_unmapped[];   // for each page
};

// These take a range of whole pages, and return 0 or a negative errno.
int64_t __lanec_load_mapping(struct mapping *mapping, int descriptor, size_t start, size_t end);
int64_t __lanec_write_back(struct mapping *mapping, size_t start, size_t end);

#endif
