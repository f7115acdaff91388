// The host's record of which pages of the device's pool are in use. A span is a run of pages,
// named by its first. Spans are placed at the lowest address that fits, in O(log pages).
#ifndef RPC_SERVICES_HEAP_SPANS_H
#define RPC_SERVICES_HEAP_SPANS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct heap_spans {
    uint32_t page_count;
    uint32_t used_pages;
    uint32_t peak_pages;
    uint32_t *lengths; // By page: the length of the span that starts there, or 0.
    // A binary tree in an array, rooted at 1. Leaf `leaves + page` holds the length of the gap that
    // starts at that page, or 0; every other node holds the larger of its children.
    uint32_t *longest_gap;
    size_t leaves;
};

#define HEAP_NO_SPAN UINT32_MAX

// Fails only for lack of host memory.
bool spans_create(struct heap_spans *spans, uint32_t page_count);
void spans_destroy(struct heap_spans *spans);

uint32_t spans_longest_gap(const struct heap_spans *spans);

// Returns a span for which `first + offset` is a multiple of `alignment`, or HEAP_NO_SPAN.
uint32_t spans_allocate(struct heap_spans *spans, uint32_t pages, uint32_t alignment,
                        uint64_t offset);

// Returns 0 if no span starts at `first`, which may be any number.
uint32_t spans_length(const struct heap_spans *spans, uint32_t first);

// Moves the end of an existing span; 0 pages frees it. Fails if there is no room to grow.
bool spans_resize(struct heap_spans *spans, uint32_t first, uint32_t pages);

#endif
