#include "libc/malloc/large.h"
#include "libc/malloc/slabs.h"

#include <errno.h>

__attribute__((noinline)) void *__lanec_allocate_large(size_t size, size_t alignment) {
    uint32_t pages = pages_for(size), alignment_pages = pages_for(alignment);
    uint32_t span = __lanec_request_span(pages, pages, alignment_pages, 0);
    if (!span) {
        __lanec_trim_slabs();
        span = __lanec_request_span(pages, pages, alignment_pages, 0);
    }
    if (!span) {
        errno = ENOMEM;
        return NULL;
    }
    set_kind(span, SPAN_LARGE);
    return page_address(span);
}
