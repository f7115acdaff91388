// One address on the private stack holds another value for each lane. On AMD, LLVM 22 remembers
// that only for a plain load. Once it has made a load into half a register, it may take the first
// lane's value for all.
#include "startup/toolchain/workarounds/workarounds.h"

bool may_read_private_stack(struct node node) {
    return reads_memory(node, PRIVATE_SPACE) || reads_memory(node, GENERIC_SPACE);
}
