// Slabs, and the cursors through which warps take their slots.
//
// Each size class has a cursor: one word that names a slab and counts down its tickets. A ticket is
// the right to one slot. If the slab was empty, the ticket's number is the slot; otherwise its
// holder claims any freed slot, and is sure to find one. Freed slots gather in the slab's
// `available` count, and become tickets when the cursor next comes to that slab.
#ifndef LIBC_MALLOC_SLABS_H
#define LIBC_MALLOC_SLABS_H

#include "libc/malloc/pool.h"
#include "libc/malloc/size_class.h"

// From the top: tickets left (24 bits, signed), words to search (12 bits; 0 if the slab was empty),
// the slab. The warp that takes the count below zero refills the cursor, and later ones wait.
enum { CURSOR_TICKET_SHIFT = 40 };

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

// Slabs with available slots wait on their class's shelves, by how many they have.
enum shelf { SHELF_NONE, SHELF_CRAMPED, SHELF_ROOMY, SHELF_EMPTY, SHELF_COUNT };

// All zeros at first. All but the cursors is under the lock.
struct slab_lists {
    uint64_t cursors[SIZE_CLASS_COUNT];
    uint32_t shelves[SIZE_CLASS_COUNT][SHELF_COUNT];
    uint32_t held_pages[SIZE_CLASS_COUNT];
    uint32_t idle_pages; // of the slabs on the empty shelves
    uint32_t lock;
};

static inline struct slab_lists *slab_lists(void) {
    _Static_assert(sizeof(struct slab_lists) <= sizeof lanec_client.state->heap, "they fit");
    return (struct slab_lists *)lanec_client.state->heap;
}

static inline enum shelf shelf_for(uint32_t available, uint32_t capacity) {
    return (enum shelf)((available > 0) + (4 * available >= capacity) + (available == capacity));
}

// Returns a cursor for the next slab to use, with no tickets if the pool is exhausted. The lock's
// release fence comes last, so the caller can publish the cursor without another.
uint64_t __lanec_next_cursor(uint32_t size_class);

// Moves a slab to the shelf that its count calls for. It may have gone back to the host meanwhile.
void __lanec_reshelve(uint32_t slab);

// Gives the host every slab that has no live block.
void __lanec_trim_slabs(void);

#endif
