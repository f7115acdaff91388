#include "libc/internal/exit.h"
#include "libc/internal/host_call.h"
#include "libc/process/ending.h"
#include "rpc/wire/process.h"

static uint64_t claim;

// Not on the stack, which may be what ran out; only the winner uses it.
static char message[ABORT_TEXT_LIMIT];

static size_t gather(const char *const *texts) {
    size_t size = 0;
#pragma nounroll
    for (const char *next = *texts; next && size < sizeof message;)
        next = (message[size++] = *next) ? next + 1 : *++texts;
    return size;
}

__attribute__((noinline)) void __lanec_abort_with(uint16_t opcode, const char *const *texts,
                                                  uint32_t line) {
    if (__lanec_raise_abort_signal)
        __lanec_raise_abort_signal();
    struct ending ending = claim_ending(&claim);
    if (ending.is_mine) {
        struct abort_arguments arguments = {lanec_block_index(), lanec_index_in_block(), line};
        struct host_buffers buffers = {.input = message, .input_size = gather(texts)};
        HOST_CALL(opcode, arguments, &buffers);
    }
    await_ending(ending);
}
