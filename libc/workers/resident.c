#include "libc/internal/exit.h"
#include "libc/workers/workers.h"

LANEC_EXPORTED uint32_t lanec_grid_is_resident;

void __lanec_require_resident_grid(const char *message) {
    if (!lanec_grid_is_resident && lanec_block_count() > 1)
        __lanec_fatal(message);
}
