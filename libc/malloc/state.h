// What the allocator keeps outside the pool. All modules of a server share it.
#ifndef LIBC_MALLOC_STATE_H
#define LIBC_MALLOC_STATE_H

#include "libc/malloc/size_class.h"

#include <lanec/client.h>

// Slabs with available seats wait on their class's shelves, by how many they have.
enum shelf { SHELF_NONE, SHELF_CRAMPED, SHELF_ROOMY, SHELF_EMPTY };

// All zeros at first.
struct heap_state {
    uint64_t cursors[SIZE_CLASS_COUNT];
    uint64_t spare_totals;
    uint32_t spares[SPARE_CLASS_COUNT];
    // The rest is under the lock.
    uint32_t shelves[SIZE_CLASS_COUNT][SHELF_EMPTY]; // SHELF_NONE has no list
    uint32_t held_pages[SIZE_CLASS_COUNT];
    uint32_t idle_pages; // of the slabs on the empty shelves
    uint32_t lock;
};

static inline struct heap_state *heap_state(void) {
    _Static_assert(sizeof(struct heap_state) <= sizeof lanec_client.state->heap, "it fits");
    return (struct heap_state *)lanec_client.state->heap;
}

#endif
