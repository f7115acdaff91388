// No handler here blocks, and first tries run one at a time, so the spans need no mutex.
#include "rpc/wire/heap.h"
#include "rpc/server/service.h"
#include "rpc/services/ensemble.h"
#include "rpc/services/file_handlers.h"
#include "rpc/services/heap_spans.h"

#include <errno.h>
#include <stdlib.h>

struct heap {
    uint32_t table_pages; // The spans are numbered from the end of the device's table.
    struct heap_spans spans;
};

static void *create_heap(lanec_server *server) {
    struct heap *heap = calloc(1, sizeof *heap);
    if (!heap)
        return NULL;
    uint32_t page_count = heap_page_count(server_options(server)->heap_size);
    heap->table_pages = heap_table_pages(page_count);
    if (spans_create(&heap->spans, page_count - heap->table_pages))
        return heap;
    free(heap);
    return NULL;
}

static void destroy_heap(void *state) {
    struct heap *heap = state;
    spans_destroy(&heap->spans);
    free(heap);
}

static int64_t resize_span(struct heap *heap, uint32_t first, uint32_t pages, uint32_t room) {
    uint32_t length = spans_length(&heap->spans, first - heap->table_pages);
    if (!length)
        return -EINVAL;
    if (pages > (uint64_t)length + room ||
        !spans_resize(&heap->spans, first - heap->table_pages, pages))
        return -ENOMEM;
    return (union span_result){.extent = {first, pages}}.result;
}

static int64_t allocate_span(struct heap *heap, const struct malloc_arguments *arguments,
                             uint32_t room) {
    uint32_t pages = arguments->pages, longest = spans_longest_gap(&heap->spans);
    longest = longest < room ? longest : room;
    if (pages > longest && (!longest || arguments->least_pages > longest))
        return -ENOMEM;
    pages = pages < longest ? pages : longest;
    uint32_t first = spans_allocate(&heap->spans, pages, arguments->alignment,
                                    arguments->origin + heap->table_pages);
    if (first == HEAP_NO_SPAN)
        return -ENOMEM;
    return (union span_result){.extent = {heap->table_pages + first, pages}}.result;
}

// How many more pages the caller may take.
static uint32_t room_for(struct service_call *call) {
    const struct heap_spans *spans = &((struct heap *)call->state)->spans;
    uint64_t limit = heap_limit(file_table_process_limits(files_of(call->server))) / HEAP_PAGE_SIZE;
    uint32_t most = spans->page_count - reserved_pages(call, spans->page_count);
    most = most < limit ? most : (uint32_t)limit;
    return most > spans->used_pages ? most - spans->used_pages : 0;
}

static int64_t handle_malloc(struct service_call *call) {
    const struct malloc_arguments *arguments = call->arguments;
    struct heap *heap = call->state;
    service_describe(call, "%u pages", arguments->pages);
    if (arguments->resized)
        service_describe(call, ", in place at page %u", arguments->resized);
    if (!arguments->pages || !arguments->alignment)
        return -EINVAL;
    uint32_t room = room_for(call);
    int64_t result = arguments->resized
                         ? resize_span(heap, arguments->resized, arguments->pages, room)
                         : allocate_span(heap, arguments, room);
    struct span_extent span = (union span_result){result}.extent;
    service_describe_result(call, "%u pages at page %u", span.pages, span.first);
    server_set_heap_peak(call->server, (uint64_t)heap->spans.peak_pages * HEAP_PAGE_SIZE);
    return result;
}

static int64_t handle_free(struct service_call *call) {
    const struct free_arguments *arguments = call->arguments;
    service_describe(call, "page %u", arguments->first);
    int64_t result = resize_span(call->state, arguments->first, 0, 0);
    return result < 0 ? result : 0;
}

static const struct service services[] = {
    [OPCODE_MALLOC - HEAP_OPCODES] = {.name = "malloc", .handle = handle_malloc},
    [OPCODE_FREE - HEAP_OPCODES] = {.name = "free", .handle = handle_free},
};

const struct service_area heap_area = {
    .first_opcode = HEAP_OPCODES,
    .services = services,
    .service_count = sizeof services / sizeof *services,
    .create = create_heap,
    .destroy = destroy_heap,
};
