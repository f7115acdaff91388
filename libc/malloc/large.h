// Large blocks are spans of their own: spares, or else straight from the host.
#ifndef LIBC_MALLOC_LARGE_H
#define LIBC_MALLOC_LARGE_H

#include "libc/malloc/spares.h"

#include <stddef.h>

// Asks the host. A spare that did not suit goes back, or it would hide those beneath it for good.
void *__lanec_allocate_afresh(uint32_t pages, size_t alignment, uint32_t unsuited);

static inline void *as_block(uint32_t span) {
    struct page_record *record = record_of(span);
    void *block = page_address(span);
    record->was_resized = false;
    lanec_store32(&record->kind, SPAN_LARGE, LANEC_DEVICE);
    return block;
}

// The alignment is a power of two. Returns NULL, with ENOMEM, if there is no room.
static inline void *allocate_large(size_t size, size_t alignment) {
    uint32_t pages = pages_for(size);
    uint32_t span = has_spare_class(pages) ? take_spare(spare_class_of(pages)) : 0;
    if (span && record_of(span)->pages >= pages &&
        __builtin_is_aligned(page_address(span), alignment))
        return as_block(span);
    return __lanec_allocate_afresh(pages, alignment, span);
}

// A resized span is not kept: a program that grows its blocks would never ask for that length.
static inline void free_large(uint32_t span) {
    struct page_record *record = record_of(span);
    if (lanec_exchange32(&record->kind, SPAN_SPARE) != SPAN_LARGE)
        __lanec_report_double_free();
    if (has_spare_class(record->pages) && !record->was_resized &&
        spare_totals() >> SPARE_COUNT_SHIFT < MOST_SPARES)
        keep_spare(spare_class_of(record->pages), span);
    else
        __lanec_return_span(span);
}

// In place. Returns false if the pages after the block are taken.
bool __lanec_resize_large(uint32_t span, size_t size);

#endif
