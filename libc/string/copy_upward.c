#include "libc/string/copy.h"

__attribute__((noinline)) void *__lanec_copy_upward(void *to, const void *from, size_t size) {
    copy_all((struct copy){to, from, size, .goes_down = false});
    return to;
}
