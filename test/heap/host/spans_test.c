// The host's span manager against a model that keeps one flag per page.
#include "rpc/services/heap_spans.h"
#include "test/tap.h"

#include <stdlib.h>
#include <string.h>

enum { MODEL_PAGES = 512, MODEL_SPANS = 40, MANY_SPANS = 500000 };

struct model {
    struct heap_spans spans;
    uint32_t page_count;
    bool used[MODEL_PAGES];
    uint32_t first[MODEL_SPANS], pages[MODEL_SPANS];
    unsigned seed;
};

static uint32_t random_below(struct model *model, uint32_t limit) {
    return (uint32_t)rand_r(&model->seed) % limit;
}

static uint32_t gap_from(const struct model *model, uint32_t page) {
    uint32_t end = page;
    while (end < model->page_count && !model->used[end])
        end++;
    return end - page;
}

static uint32_t lowest_fit(const struct model *model, uint32_t pages) {
    for (uint32_t page = 0; page < model->page_count; page++)
        if (gap_from(model, page) >= pages)
            return page;
    return HEAP_NO_SPAN;
}

static void record(struct model *model, uint32_t index, uint32_t first, uint32_t pages) {
    memset(model->used + model->first[index], false, model->pages[index]);
    memset(model->used + first, true, pages);
    model->first[index] = first;
    model->pages[index] = pages;
}

static bool allocate_agrees(struct model *model, uint32_t index) {
    uint32_t pages = 1 + random_below(model, 40);
    uint32_t alignment = random_below(model, 4) ? 1 : 1U << random_below(model, 6);
    uint32_t offset = random_below(model, 100);
    uint32_t expected = lowest_fit(model, pages + alignment - 1);
    while (expected != HEAP_NO_SPAN && (expected + offset) % alignment)
        expected++;
    if (expected != HEAP_NO_SPAN)
        record(model, index, expected, pages);
    return spans_allocate(&model->spans, pages, alignment, offset) == expected;
}

static bool resize_agrees(struct model *model, uint32_t index) {
    uint32_t first = model->first[index], length = model->pages[index];
    uint32_t pages = random_below(model, 2) ? 0 : random_below(model, 50);
    bool fits = pages <= length + gap_from(model, first + length);
    if (fits)
        record(model, index, first, pages);
    return spans_resize(&model->spans, first, pages) == fits &&
           spans_length(&model->spans, first) == model->pages[index];
}

static bool agrees_with_model(uint32_t page_count) {
    struct model model = {.page_count = page_count, .seed = page_count};
    bool agrees = spans_create(&model.spans, page_count);
    uint32_t peak = 0;
    for (int step = 0; agrees && step < 20000; step++) {
        uint32_t index = random_below(&model, MODEL_SPANS), used = 0;
        agrees = model.pages[index] ? resize_agrees(&model, index) : allocate_agrees(&model, index);
        for (int i = 0; i < MODEL_SPANS; i++)
            used += model.pages[i];
        peak = used > peak ? used : peak;
        agrees = agrees && model.spans.used_pages == used && model.spans.peak_pages == peak;
    }
    spans_destroy(&model.spans);
    return agrees;
}

static bool many_spans_merge(void) {
    struct heap_spans spans;
    bool right = spans_create(&spans, 3 * MANY_SPANS);
    for (uint32_t i = 0; right && i < MANY_SPANS; i++)
        right = spans_allocate(&spans, 3, 1, 0) == 3 * i;
    for (uint32_t i = 0; right && i < MANY_SPANS; i += 2)
        right = spans_resize(&spans, 3 * i, 0);
    for (uint32_t i = 1; right && i < MANY_SPANS; i += 2)
        right = spans_resize(&spans, 3 * i, 0);
    right = right && spans_longest_gap(&spans) == 3 * MANY_SPANS;
    spans_destroy(&spans);
    return right;
}

static bool refuses_nonsense(void) {
    struct heap_spans spans;
    bool right = spans_create(&spans, 64) && spans_allocate(&spans, 8, 1, 0) == 0 &&
                 spans_allocate(&spans, 0, 1, 0) == HEAP_NO_SPAN &&
                 spans_allocate(&spans, 1, 0, 0) == HEAP_NO_SPAN &&
                 spans_allocate(&spans, UINT32_MAX, UINT32_MAX, 0) == HEAP_NO_SPAN &&
                 spans_length(&spans, 1) == 0 && spans_length(&spans, 64) == 0 &&
                 spans_length(&spans, UINT32_MAX) == 0 && !spans_resize(&spans, 0, UINT32_MAX);
    spans_destroy(&spans);
    return right;
}

int main(void) {
    tap_check(agrees_with_model(0), "an empty pool gives nothing");
    tap_check(agrees_with_model(1), "a pool of one page agrees with the model");
    tap_check(agrees_with_model(333), "a pool of an odd size agrees with the model");
    tap_check(agrees_with_model(MODEL_PAGES), "a pool of a power of two agrees with the model");
    tap_check(many_spans_merge(), "half a million spans merge back into one gap");
    tap_check(refuses_nonsense(), "impossible sizes and unknown spans are refused");
    return tap_finish();
}
