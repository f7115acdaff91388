#include "loader/sim/hsa/runtime.h"

#define MEANING(status, text) {status, #status ": " text}
#define ERROR(name, text) {HSA_STATUS_ERROR_##name, "HSA_STATUS_ERROR_" #name ": " text}

static const struct meaning {
    unsigned status;
    const char *text;
} meanings[] = {
    MEANING(HSA_STATUS_SUCCESS, "no error"),
    MEANING(HSA_STATUS_INFO_BREAK, "the callback ended the iteration"),
    MEANING(HSA_STATUS_ERROR, "unspecified error"),
    ERROR(INVALID_ARGUMENT, "an argument is not valid"),
    ERROR(INVALID_QUEUE_CREATION, "the agent has no queues"),
    ERROR(INVALID_ALLOCATION, "the memory cannot be allocated as asked"),
    ERROR(INVALID_AGENT, "no such agent"),
    ERROR(INVALID_SIGNAL, "no such signal"),
    ERROR(INVALID_QUEUE, "no such queue"),
    ERROR(OUT_OF_RESOURCES, "out of resources"),
    ERROR(INVALID_PACKET_FORMAT, "the packet is malformed"),
    ERROR(NOT_INITIALIZED, "hsa_init has not been called"),
    ERROR(INCOMPATIBLE_ARGUMENTS, "the arguments do not suit each other"),
    ERROR(INVALID_ISA, "the kernel does not suit this instruction set"),
    ERROR(INVALID_CODE_OBJECT, "the code object is not valid"),
    ERROR(INVALID_EXECUTABLE, "no such executable, or it is not frozen"),
    ERROR(FROZEN_EXECUTABLE, "the executable is frozen"),
    ERROR(INVALID_SYMBOL_NAME, "no symbol has that name"),
    ERROR(EXCEPTION, "the kernel raised an exception"),
    ERROR(INVALID_EXECUTABLE_SYMBOL, "no such symbol"),
    ERROR(INVALID_FILE, "the file cannot be read"),
    ERROR(INVALID_CODE_OBJECT_READER, "no such code object reader"),
    ERROR(INVALID_MEMORY_POOL, "no such memory pool"),
    ERROR(MEMORY_APERTURE_VIOLATION, "the kernel went outside the memory it may use"),
    ERROR(ILLEGAL_INSTRUCTION, "the kernel came to an illegal instruction"),
};

hsa_status_t hsa_status_string(hsa_status_t status, const char **text) {
    for (size_t i = 0; text && i < sizeof meanings / sizeof *meanings; i++) {
        if (meanings[i].status == status) {
            *text = meanings[i].text;
            return HSA_STATUS_SUCCESS;
        }
    }
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
}
