#include "rpc/services/heap_spans.h"

#include <stdlib.h>

enum { ROOT = 1 };

static uint32_t gap_at(const struct heap_spans *spans, uint32_t page) {
    return spans->longest_gap[spans->leaves + page];
}

static void set_gap(struct heap_spans *spans, uint32_t page, uint32_t length) {
    uint32_t *tree = spans->longest_gap;
    size_t node = spans->leaves + page;
    tree[node] = length;
    for (; node > ROOT; node /= 2)
        tree[node / 2] = tree[node] > tree[node ^ 1] ? tree[node] : tree[node ^ 1];
}

static uint32_t first_gap_of(const struct heap_spans *spans, uint64_t length) {
    if (spans->longest_gap[ROOT] < length)
        return HEAP_NO_SPAN;
    size_t node = ROOT;
    while (node < spans->leaves)
        node = 2 * node + (spans->longest_gap[2 * node] < length);
    return (uint32_t)(node - spans->leaves);
}

static uint32_t last_gap_before(const struct heap_spans *spans, uint32_t page) {
    size_t node = spans->leaves + page;
    while (node > ROOT && (node % 2 == 0 || spans->longest_gap[node - 1] == 0))
        node /= 2;
    if (node == ROOT)
        return HEAP_NO_SPAN;
    for (node--; node < spans->leaves;)
        node = 2 * node + (spans->longest_gap[2 * node + 1] != 0);
    return (uint32_t)(node - spans->leaves);
}

// Takes pages `first` to `end` out of the gap that starts at `gap`.
static void take_pages(struct heap_spans *spans, uint32_t gap, uint32_t first, uint32_t end) {
    uint32_t gap_end = gap + gap_at(spans, gap);
    set_gap(spans, gap, first - gap);
    if (end < gap_end)
        set_gap(spans, end, gap_end - end);
    spans->used_pages += end - first;
    if (spans->used_pages > spans->peak_pages)
        spans->peak_pages = spans->used_pages;
}

// Makes pages `first` to `end` one gap with those on either side.
static void return_pages(struct heap_spans *spans, uint32_t first, uint32_t end) {
    spans->used_pages -= end - first;
    uint32_t following = gap_at(spans, end);
    if (following)
        set_gap(spans, end, 0);
    uint32_t before = last_gap_before(spans, first);
    if (before != HEAP_NO_SPAN && before + gap_at(spans, before) == first)
        first = before;
    set_gap(spans, first, end + following - first);
}

// The tables are large but touched only where spans begin and end.
bool spans_create(struct heap_spans *spans, uint32_t page_count) {
    *spans = (struct heap_spans){.page_count = page_count, .leaves = 1};
    while (spans->leaves <= page_count) // The end of the pool has a leaf too.
        spans->leaves *= 2;
    spans->lengths = calloc(spans->leaves, sizeof *spans->lengths);
    spans->longest_gap = calloc(2 * spans->leaves, sizeof *spans->longest_gap);
    if (!spans->lengths || !spans->longest_gap) {
        spans_destroy(spans);
        return false;
    }
    set_gap(spans, 0, page_count);
    return true;
}

void spans_destroy(struct heap_spans *spans) {
    free(spans->lengths);
    free(spans->longest_gap);
    *spans = (struct heap_spans){0};
}

uint32_t spans_longest_gap(const struct heap_spans *spans) {
    return spans->longest_gap[ROOT];
}

uint32_t spans_allocate(struct heap_spans *spans, uint32_t pages, uint32_t alignment,
                        uint64_t offset) {
    if (pages == 0 || alignment == 0)
        return HEAP_NO_SPAN;
    uint32_t gap = first_gap_of(spans, (uint64_t)pages + alignment - 1);
    if (gap == HEAP_NO_SPAN)
        return HEAP_NO_SPAN;
    uint32_t first = gap + (uint32_t)((alignment - (gap + offset) % alignment) % alignment);
    take_pages(spans, gap, first, first + pages);
    spans->lengths[first] = pages;
    return first;
}

uint32_t spans_length(const struct heap_spans *spans, uint32_t first) {
    return first < spans->page_count ? spans->lengths[first] : 0;
}

bool spans_resize(struct heap_spans *spans, uint32_t first, uint32_t pages) {
    uint32_t length = spans->lengths[first];
    uint32_t end = first + length;
    if (pages > length + gap_at(spans, end))
        return false;
    if (pages > length)
        take_pages(spans, end, end, first + pages);
    else if (pages < length)
        return_pages(spans, first + pages, end);
    spans->lengths[first] = pages;
    return true;
}
