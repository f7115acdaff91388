// A freed large block stays on the device as a spare span, for the next request of its class. Each
// class has a stack, whose top word is its own lock. One lane takes that for all the warp's lanes
// of the class, so lanes in lockstep never compete for it. Its holder takes no other lock.
//
// All is inline and calls nothing, since on AMD saving registers round a call costs more than this.
#ifndef LIBC_MALLOC_SPARES_H
#define LIBC_MALLOC_SPARES_H

#include "libc/internal/check.h"
#include "libc/malloc/pool.h"
#include "libc/malloc/state.h"

// The limit bounds the round trips of giving all spares back.
enum { MOST_SPARES = 65536, STACK_IS_HELD = 1 << HEAP_PAGE_BITS };

static inline bool has_spare_class(uint32_t pages) {
    return pages >= SHORTEST_SPARE && pages <= LONGEST_SPARE;
}

// How long to make a span for a block: the longest of its class, so that it can later serve any
// request of that class, unless the waste would matter in this pool.
static inline uint32_t span_pages_for(uint32_t pages) {
    bool is_rounded = has_spare_class(pages) && pages <= pool_pages() / 64;
    return is_rounded ? longest_of_spare_class(spare_class_of(pages)) : pages;
}

// One word counts the spares, and below that their pages, each as the longest of its class.
enum { SPARE_COUNT_SHIFT = 40 };

static inline void count_spares(uint32_t spare_class, int32_t change) {
    uint64_t each = (uint64_t)1 << SPARE_COUNT_SHIFT | longest_of_spare_class(spare_class);
    uint64_t before = lanec_fetch_add64(&heap_state()->spare_totals, each * (uint64_t)change);
    INVARIANT((int64_t)(before >> SPARE_COUNT_SHIFT) + change >= 0);
}

static inline uint64_t spare_totals(void) {
    return lanec_load64(&heap_state()->spare_totals, LANEC_DEVICE);
}

// Whether the spares should go back before the host places a span of this length. Where they lie
// cuts up the pool, which matters if they, or the span, are a large part of it.
static inline bool spares_are_in_the_way(uint32_t pages) {
    enum { SMALL_POOL_PAGES = (32 << 20) / HEAP_PAGE_SIZE };
    uint64_t totals = spare_totals(), spare_pages = totals % ((uint64_t)1 << SPARE_COUNT_SHIFT);
    uint32_t large_part = pool_pages() < SMALL_POOL_PAGES ? 0 : pool_pages() / 8;
    return totals && (pages > large_part || spare_pages > large_part ||
                      totals >> SPARE_COUNT_SHIFT >= MOST_SPARES);
}

// Returns the top span, or 0.
static inline uint32_t hold_stack(uint32_t *stack) {
    uint32_t top, delay = 0;
    while ((top = lanec_exchange32(stack, STACK_IS_HELD)) == STACK_IS_HELD)
        delay = lanec_back_off(delay);
    // Pairs with release_stack: the links, and the last use of the spans, are past.
    lanec_acquire_fence(LANEC_DEVICE);
    INVARIANT(!top || record_of(top)->kind == SPAN_SPARE);
    return top;
}

static inline void release_stack(uint32_t *stack, uint32_t top) {
    // Pairs with hold_stack.
    lanec_release_fence(LANEC_DEVICE);
    lanec_store32(stack, top, LANEC_DEVICE);
}

// Takes up to `wanted` spans off their stack, as a list that ends in 0.
static inline uint32_t pop_spares(uint32_t spare_class, uint32_t wanted) {
    uint32_t *stack = &heap_state()->spares[spare_class];
    if (!lanec_load32(stack, LANEC_DEVICE))
        return 0;
    uint32_t list = hold_stack(stack), top = list, last = 0, count = 0;
    for (; top && count < wanted; count++) {
        INVARIANT(spare_class_of(record_of(top)->pages) == spare_class);
        last = top;
        top = record_of(last)->next;
    }
    if (last)
        record_of(last)->next = 0;
    count_spares(spare_class, -(int32_t)count);
    release_stack(stack, top);
    return list;
}

// Puts on their stack `count` spans that are linked from `first` to `last`.
static inline void push_spares(uint32_t spare_class, uint32_t first, uint32_t last,
                               uint32_t count) {
    uint32_t *stack = &heap_state()->spares[spare_class], *link = &record_of(last)->next;
    *link = hold_stack(stack);
    count_spares(spare_class, (int32_t)count);
    release_stack(stack, first);
}

// Returns a span of the class, or 0.
static inline uint32_t take_spare(uint32_t spare_class) {
    lanec_lanes lanes = lanec_active_lanes();
    if (lanec_count_lanes(lanes) == 1)
        return pop_spares(spare_class, 1);
    uint32_t span = 0;
    for (lanec_lanes waiting = lanes, group; waiting; waiting &= ~group) {
        group = lanec_next_group_(lanes, waiting, (uint16_t)spare_class);
        uint32_t rank = lanec_lane_rank(group), list = 0;
        bool is_member = group >> lanec_lane_index() & 1;
        if (is_member && rank == 0)
            list = pop_spares(spare_class, lanec_count_lanes(group));
        // Passes on the order that the first lane got from the stack.
        lanec_sync_lanes(lanes);
        list = lanec_shuffle(lanes, list, lanec_first_lane(group));
        if (is_member)
            for (span = list; span && rank; rank--)
                span = record_of(span)->next;
    }
    // No lane frees its span, and so links it anew, while another still follows the list.
    lanec_sync_lanes(lanes);
    return span;
}

// Each lane links its span to that of the lane before it, and the first links the stack's top.
static inline void keep_spare(uint32_t spare_class, uint32_t span) {
    lanec_lanes lanes = lanec_active_lanes();
    if (lanec_count_lanes(lanes) == 1) {
        push_spares(spare_class, span, span, 1);
        return;
    }
    for (lanec_lanes waiting = lanes, group; waiting; waiting &= ~group) {
        group = lanec_next_group_(lanes, waiting, (uint16_t)spare_class);
        lanec_lanes earlier = group & (((lanec_lanes)1 << lanec_lane_index()) - 1);
        uint32_t before_or_last = (uint32_t)(63 - __builtin_clzll(earlier ? earlier : group));
        uint32_t linked = lanec_shuffle(lanes, span, before_or_last);
        bool is_member = group >> lanec_lane_index() & 1;
        if (is_member)
            record_of(span)->next = linked;
        // Our use of the blocks, and the links, come before the first lane's release of the stack.
        lanec_sync_lanes(lanes);
        if (is_member && !earlier)
            push_spares(spare_class, linked, span, lanec_count_lanes(group));
    }
    // A malloc that follows finds the spare.
    lanec_sync_lanes(lanes);
}

// Gives the host every spare. The caller holds the heap's lock.
void __lanec_return_spares(void);

#endif
