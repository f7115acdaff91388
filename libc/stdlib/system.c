#include "libc/internal/host_call.h"
#include "libc/stdlib/command.h"
#include "rpc/wire/shell.h"
#include <stdlib.h>

int system(const char *command) {
    int status = (int)result_or_errno(
        __lanec_send_command(OPCODE_RUN_COMMAND, command ? command : "exit 0", 0));
    return command ? status : status == 0;
}
