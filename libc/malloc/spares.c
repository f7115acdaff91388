#include "libc/malloc/spares.h"

__attribute__((noinline)) void __lanec_return_spares(void) {
#pragma clang loop unroll(disable)
    for (uint32_t spare_class = 0; spare_class < SPARE_CLASS_COUNT && spare_totals(); spare_class++)
        for (uint32_t span = pop_spares(spare_class, UINT32_MAX), next; span; span = next) {
            next = record_of(span)->next;
            __lanec_return_span(span);
        }
}
