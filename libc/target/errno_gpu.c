#include <errno.h>
#include <lanec/gpu.h>

// In the block's shared memory, since that needs no set-up and so works in anyone's kernel.
enum { MAX_BLOCK_SIZE = 1024 };
static LANEC_SHARED int errors[MAX_BLOCK_SIZE];

int *__errno_location(void) {
    return (int *)&errors[lanec_index_in_block()];
}
