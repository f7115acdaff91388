// Slabs, and the cursors through which warps take their seats.
//
// Each size class has a cursor: one word that names a slab and counts down its tickets. A ticket is
// the right to one seat. If the slab was empty, the ticket's number is the seat; otherwise its
// holder claims any freed seat, and is sure to find one. Freed seats gather in the slab's
// `available` count, and become tickets when the cursor next comes to that slab.
#ifndef LIBC_MALLOC_SLABS_H
#define LIBC_MALLOC_SLABS_H

#include "libc/malloc/pool.h"
#include "libc/malloc/state.h"

// From the top: tickets left (24 bits, signed), words to search (12 bits; 0 if the slab was empty),
// the slab. The warp that takes the count below zero refills the cursor, and later ones wait.
enum { CURSOR_TICKET_SHIFT = 40, MOST_SEATS = 1 << 16 };

static inline uint64_t cursor_of(uint32_t tickets, uint32_t words, uint32_t slab) {
    return (uint64_t)tickets << CURSOR_TICKET_SHIFT | (uint64_t)words << HEAP_PAGE_BITS | slab;
}

static inline int32_t cursor_tickets(uint64_t cursor) {
    return (int32_t)((int64_t)cursor >> CURSOR_TICKET_SHIFT);
}

static inline uint32_t cursor_words(uint64_t cursor) {
    return (uint32_t)(cursor % cursor_of(1, 0, 0) >> HEAP_PAGE_BITS);
}

static inline uint32_t cursor_slab(uint64_t cursor) {
    return (uint32_t)(cursor % cursor_of(0, 1, 0));
}

static inline enum shelf shelf_for(uint32_t available, uint32_t capacity) {
    return (enum shelf)((available > 0) + (4 * available >= capacity) + (available == capacity));
}

// Returns a cursor for the next slab to use, with no tickets if the pool is exhausted. The lock's
// release fence comes last, so the caller can publish the cursor without another.
uint64_t __lanec_next_cursor(uint32_t size_class);

// Moves a slab to the shelf that its count calls for. It may have gone back to the host meanwhile.
void __lanec_reshelve(uint32_t slab);

// Gives the host every spare, and every slab that has no live block.
void __lanec_trim_heap(void);

#endif
