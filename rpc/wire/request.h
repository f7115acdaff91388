// How libc asks for a host service: one round trip per warp, declared once for both sides.
#ifndef RPC_WIRE_REQUEST_H
#define RPC_WIRE_REQUEST_H

#include <stdint.h>

// Each area of rpc/services numbers its opcodes up from its own base. Linked images hold these
// numbers, so none is ever reused or moved.
enum {
    OPCODES_PER_AREA = 0x100,
    PROCESS_OPCODES = 0x100,
    HEAP_OPCODES = 0x200,
    FILE_OPCODES = 0x300,
    CLOCK_OPCODES = 0x400,
    SHELL_OPCODES = 0x500,
};

// Linked images depend on every struct in this folder.
#define FROZEN_SIZE(type, size) _Static_assert(sizeof(type) == (size), #type " keeps its size")

enum { SERVICE_ARGUMENT_WORDS = 5 };

// One lane's packet. Its input lies in the bulk window, and the room for its output follows.
struct service_request {
    uint64_t thread;
    uint32_t window_offset;
    uint32_t input_size;
    uint32_t output_capacity;
    uint32_t unused;
    uint64_t arguments[SERVICE_ARGUMENT_WORDS];
};

struct service_reply {
    int64_t result; // a negative errno on failure
    uint64_t output_size;
};

static inline uint64_t service_output_offset(uint64_t input_size) {
    return (input_size + 63) & ~(uint64_t)63;
}

FROZEN_SIZE(struct service_request, 64);
FROZEN_SIZE(struct service_reply, 16);

#endif
