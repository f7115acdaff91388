#include "libc/format/source.h"

__attribute__((noinline)) int __lanec_peek_past_stop(struct source *source) {
    size_t count = source_count(source);
    if (!source->refill || count == source->limit)
        return END_OF_SOURCE;
    if (!source->refill(source))
        source->refill = NULL;
    source->origin = (uintptr_t)source->next - count;
    source_set_limit(source, source->limit);
    return source->refill ? *source->next : END_OF_SOURCE;
}

__attribute__((noinline)) int __lanec_peek_next(struct source *source) {
    source->next++;
    return source_peek(source);
}
