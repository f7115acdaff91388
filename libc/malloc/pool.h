// The pool, as the device sees it. It starts with a table that holds a record and some bitmap for
// every page. The table starts as garbage, and entries are written as their pages are handed out.
// It never moves, so a record is safe to read even after its span has gone back to the host.
#ifndef LIBC_MALLOC_POOL_H
#define LIBC_MALLOC_POOL_H

#include "rpc/wire/heap.h"
#include <lanec/client.h>

enum { BLOCK_ALIGNMENT = 16, SEATS_PER_WORD = 32 };
enum { WORDS_PER_PAGE = HEAP_PAGE_SIZE / BLOCK_ALIGNMENT / SEATS_PER_WORD };

// A span is one large block, a spare, or a slab of equal seats, each of which holds a small block.
// Garbage is unlikely to hold these numbers.
enum {
    SPAN_RETURNED = 0,
    SPAN_LARGE = 0x5a3c91e7,
    SPAN_SPARE = 0x4c72e5b9,
    SPAN_SLAB = 0x6b1d4f00
};

// A span is named by its first page, which is never 0. Only that page has more than `first`.
struct page_record {
    uint32_t first; // of the span that the page is in; later pages of a large block do not have it
    uint32_t kind;  // SPAN_SLAB has the size class added to it
    uint32_t pages;
    union {
        uint32_t was_resized; // of a large block
        uint32_t capacity;    // of a slab, in seats
    };
    // The rest is for slabs, but spares use `next` too.
    uint32_t available; // freed seats that no ticket stands for
    uint32_t shelf, next, previous;
};

_Static_assert(sizeof(struct page_record) + WORDS_PER_PAGE * sizeof(uint32_t) ==
                   HEAP_TABLE_BYTES_PER_PAGE,
               "the host leaves room for the table");

static inline uint32_t pool_pages(void) {
    return heap_page_count(lanec_client.heap_size);
}

static inline unsigned char *page_address(uint32_t page) {
    return __builtin_align_up(lanec_client.heap_base, HEAP_PAGE_SIZE) +
           (size_t)page * HEAP_PAGE_SIZE;
}

static inline struct page_record *record_of(uint32_t page) {
    return (struct page_record *)page_address(0) + page;
}

// Atomic, because a warp that freed a seat here long ago may still be about to look.
static inline void set_kind(uint32_t span, uint32_t kind) {
    lanec_store32(&record_of(span)->kind, kind, LANEC_DEVICE);
}

// A bit per seat of the slab, set while the seat is freed.
static inline uint32_t *freed_bits(uint32_t slab) {
    return (uint32_t *)record_of(pool_pages()) + (size_t)slab * WORDS_PER_PAGE;
}

// Never more than the pool has, so that the count fits and the host still refuses it.
static inline uint32_t pages_for(size_t size) {
    size_t pages = size / HEAP_PAGE_SIZE + (size % HEAP_PAGE_SIZE != 0);
    return pages < pool_pages() ? (uint32_t)pages : pool_pages();
}

// Gets a span from the host, or resizes one, and records its extent. Returns 0 if there is no room.
uint32_t __lanec_request_span(uint32_t pages, uint32_t least_pages, uint32_t alignment,
                              uint32_t resized);
void __lanec_return_span(uint32_t span);

_Noreturn void __lanec_report_bad_pointer(void);
_Noreturn void __lanec_report_double_free(void);

#endif
