// What an application runs last, in place of exit.
#include "libc/cuda/flush.h"

#include "libc/stdio/registry.h"

#pragma weak __lanec_flush_all_streams

int __lanec_flush_open_files(void) {
    return __lanec_flush_all_streams ? __lanec_flush_all_streams().error : 0;
}

LANEC_KERNEL void __lanec_flush(int *error) {
    *error = __lanec_flush_open_files();
}
