#include "libc/process/ending.h"
#include "rpc/wire/process.h"
#include <assert.h>

__attribute__((noinline)) void __assert_fail(const char *expression, const char *file,
                                             unsigned line, const char *function) {
    const char *texts[] = {file, function, expression, 0};
    __lanec_abort_with(OPCODE_ASSERTION_FAILED, texts, line);
}
