// Finding the block that a pointer names.
#ifndef LIBC_MALLOC_BLOCK_H
#define LIBC_MALLOC_BLOCK_H

#include "libc/malloc/slabs.h"

struct block {
    size_t size;
    uint32_t span;
    uint32_t seat; // if it is small
    bool is_large;
};

static inline bool is_still_a_ticket(uint32_t size_class, uint32_t slab, uint32_t seat) {
    uint64_t cursor = lanec_load64(&heap_state()->cursors[size_class], LANEC_DEVICE);
    return cursor_slab(cursor) == slab && !cursor_words(cursor) &&
           (int32_t)seat < cursor_tickets(cursor);
}

// Aborts unless the pointer is the start of a block that was handed out. It may have been freed.
static inline struct block find_block(const void *pointer) {
    uintptr_t offset = (uintptr_t)pointer - (uintptr_t)page_address(0);
    uint32_t page = (uint32_t)(offset / HEAP_PAGE_SIZE);
    if (offset / HEAP_PAGE_SIZE >= pool_pages() || record_of(page)->first > page)
        __lanec_report_bad_pointer();
    uint32_t span = record_of(page)->first;
    const struct page_record *record = record_of(span);
    if (record->kind == SPAN_LARGE && pointer == page_address(span))
        return (struct block){(size_t)record->pages * HEAP_PAGE_SIZE, span, 0, true};

    uint32_t size_class = record->kind - SPAN_SLAB;
    if (size_class >= SIZE_CLASS_COUNT || page - span >= record->pages)
        __lanec_report_bad_pointer();
    uint32_t within = (uint32_t)offset - span * HEAP_PAGE_SIZE;
    uint32_t size = seat_size(size_class), seat = within / size;
    if (seat * size != within || seat >= record->capacity ||
        is_still_a_ticket(size_class, span, seat))
        __lanec_report_bad_pointer();
    return (struct block){size, span, seat, false};
}

// Aborts unless the pointer is the start of a live block.
static inline struct block find_live_block(const void *pointer) {
    struct block block = find_block(pointer);
    const uint32_t *word = &freed_bits(block.span)[block.seat / SEATS_PER_WORD];
    if (!block.is_large && lanec_load32(word, LANEC_DEVICE) >> block.seat % SEATS_PER_WORD & 1)
        __lanec_report_double_free();
    return block;
}

#endif
