// A merge sort in place. It neither recurses nor allocates, and loses no item even if the
// comparison is inconsistent. A batch of items is ordered by its indexes, and then moved once.
// Longer runs are cut up, and their pieces exchanged, until each merge fits a batch.
#include "libc/internal/context.h"
#include "libc/internal/link_step/borrowing.h"
#include "libc/internal/link_step/exceptions.h"
#include "libc/stdlib/merge.h"
#include <stdlib.h>

CALLS_THE_PROGRAM;
LEFT_BY_EXCEPTIONS;

enum { BATCH_BITS = 8, BATCH = 1 << BATCH_BITS, ADDRESS_BITS = 48 };

typedef int comparison(const void *, const void *);
typedef int comparison_with_context(const void *, const void *, void *);

static bool is_inverted(const struct sort *sort, const char *earlier, const char *later) {
    return (sort->has_context
                ? ((comparison_with_context *)sort->compare)(earlier, later, sort->context)
                : ((comparison *)sort->compare)(earlier, later)) > 0;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Each step loads all that it swaps before it stores any.
#define SWAP_BY(type, count)                                                                       \
    for (; left >= (count) * sizeof(type); left -= (count) * sizeof(type)) {                       \
        type of_a[count], of_b[count];                                                             \
        _Pragma("unroll") for (int i = 0; i < (count); i++) of_a[i] = ((type *)a)[i],              \
                                                            of_b[i] = ((type *)b)[i];              \
        _Pragma("unroll") for (int i = 0; i < (count); i++)((type *)a)[i] = of_b[i],               \
                                                                  ((type *)b)[i] = of_a[i];        \
        a += sizeof of_a, b += sizeof of_b;                                                        \
    }
#define SWAP_FEW(type) SWAP_BY(type, 1)
#define SWAP_MANY(type) SWAP_BY(type, 4) SWAP_BY(type, 1)

// Item `order[i]` goes to place i.
static void permute(const struct sort *given, size_t first, uint8_t *order, uint32_t count) {
    struct sort batch = *given;
    batch.items = item_at(given, first);
    for (uint32_t start = 0; start < count; start++)
        for (uint32_t place = start, source = order[start]; source != start;) {
            char *a = item_at(&batch, place), *b = item_at(&batch, source);
            size_t left = batch.size;
            IN_WIDEST_UNITS(batch.items, batch.size, SWAP_FEW);
            place = source;
            source = order[place];
            order[place] = (uint8_t)place;
        }
}

// Merges pairs of runs of indexes: the first run of each pair has `earlier` of them.
static void merge_indexes(const struct sort *given, size_t first, const uint8_t *from, uint8_t *to,
                          uint32_t count, uint32_t earlier, uint32_t pair) {
    struct sort batch = *given;
    batch.items = item_at(given, first);
    for (uint32_t place = 0; place < count;) {
        uint32_t a = place, middle = (uint32_t)least(place + earlier, count), b = middle;
        uint32_t end = (uint32_t)least(place + pair, count);
        while (a < middle && b < end) {
            uint8_t of_a = from[a], of_b = from[b];
            bool takes_later = is_inverted(&batch, item_at(&batch, of_a), item_at(&batch, of_b));
            to[place++] = takes_later ? of_b : of_a;
            a += !takes_later;
            b += takes_later;
        }
        for (a = a < middle ? a : b; place < end;)
            to[place++] = from[a++];
    }
}

// If `sorted` is not 0, that many items are in order, and so are the others.
__attribute__((noinline)) static void sort_batch(const struct sort *sort, size_t first,
                                                 uint32_t count, uint32_t sorted) {
    uint8_t orders[2][BATCH], *from = orders[0], *to = orders[1];
    for (uint32_t i = 0; i < count; i++)
        from[i] = (uint8_t)i;
    for (uint32_t run = sorted ? sorted : 1, pair; run < count; run = pair) {
        pair = sorted ? count : 2 * run;
        merge_indexes(sort, first, from, to, count, run, pair);
        uint8_t *merged = to;
        to = from;
        from = merged;
    }
    permute(sort, first, from, count);
}

// The two runs change places. Each step puts as many items as the shorter has where they belong.
static void exchange(const struct sort *given, struct runs runs) {
    const struct sort sort = *given;
    while (runs.first < runs.middle && runs.middle < runs.end) {
        size_t count = least(runs.middle - runs.first, runs.end - runs.middle);
        char *a = item_at(&sort, runs.first), *b = item_at(&sort, runs.middle);
        size_t left = count * sort.size;
        IN_WIDEST_UNITS(sort.items, sort.size, SWAP_MANY);
        runs.first += count;
        runs.middle += runs.first == runs.middle ? count : 0;
    }
}

// Splits the merge into one for each half of its `span`, which is a power of two, and those again.
// A second half waits with its middle in the slot for its size.
static void merge_in_place(const struct sort *sort, struct runs whole, size_t span) {
    size_t middles[ADDRESS_BITS - BATCH_BITS];
    for (struct runs runs = whole; runs.first < whole.end;) {
        runs.end = least(runs.first + span, whole.end);
        bool has_work =
            runs.first < runs.middle && runs.middle < runs.end &&
            is_inverted(sort, item_at(sort, runs.middle - 1), item_at(sort, runs.middle));
        if (has_work && span > BATCH) {
            span /= 2;
            size_t count = least(span, runs.end - runs.first);
            size_t share = share_of_earlier(sort, runs, count);
            struct runs crossing = {runs.first + share, runs.middle, runs.middle + count - share};
            exchange(sort, crossing);
            middles[__builtin_ctzl(span / BATCH)] = crossing.end;
            runs.middle = crossing.first;
            continue;
        }
        if (has_work)
            sort_batch(sort, runs.first, (uint32_t)(runs.end - runs.first),
                       (uint32_t)(runs.middle - runs.first));
        runs.first += span;
        span = (runs.first - whole.first) & -(runs.first - whole.first);
        if (runs.first < whole.end)
            runs.middle = middles[__builtin_ctzl(span / BATCH)];
    }
}

static void sort_all(const struct sort *sort, size_t count) {
    if (!sort->size ||
        (has_workers() && count > BATCH &&
         __lanec_sort_widely(sort->items, count, sort->size, sort->compare, sort->context)))
        return;
    for (size_t first = 0; first < count; first += BATCH)
        sort_batch(sort, first, (uint32_t)least(BATCH, count - first), 0);
    for (size_t run = BATCH; run < count; run *= 2)
        for (size_t first = 0; first + run < count; first += 2 * run)
            merge_in_place(sort, (struct runs){first, first + run, least(first + 2 * run, count)},
                           2 * run);
}

void qsort(void *items, size_t count, size_t size, comparison *compare) {
    sort_all(&(struct sort){.items = items, .size = size, .compare = (const void *)compare}, count);
}

void qsort_r(void *items, size_t count, size_t size, comparison_with_context *compare,
             void *context) {
    sort_all(&(struct sort){items, size, (const void *)compare, context, .has_context = true},
             count);
}
