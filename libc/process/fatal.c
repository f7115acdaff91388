#include "libc/internal/exit.h"
#include "libc/process/ending.h"
#include "rpc/wire/process.h"

void __lanec_fatal(const char *message) {
    const char *texts[] = {message, 0};
    __lanec_abort_with(OPCODE_ABORT, texts, 0);
}
