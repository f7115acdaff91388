#include "libc/internal/host_call.h"
#include "libc/process/ending.h"
#include "rpc/wire/process.h"

uint64_t __lanec_exit_claim;

void __lanec_request_exit(int status) {
    struct exit_arguments arguments = {status};
    HOST_CALL(OPCODE_EXIT, arguments, NULL);
}
