// What all of libc's requests have in common. Their packets are in <lanec/protocol.h>.
#ifndef RPC_WIRE_REQUEST_H
#define RPC_WIRE_REQUEST_H

#include <lanec/protocol.h>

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

// For a result that is two numbers, neither negative.
static inline int64_t two_numbers(int64_t low, int64_t high) {
    return high << 32 | low;
}

// Linked images depend on every struct in this folder.
#define FROZEN_SIZE(type, size) _Static_assert(sizeof(type) == (size), #type " keeps its size")

FROZEN_SIZE(struct lanec_port_header, 32);
FROZEN_SIZE(struct lanec_stream_head, LANEC_PACKET_SIZE);
FROZEN_SIZE(struct lanec_request_packet, LANEC_PACKET_SIZE);
FROZEN_SIZE(struct lanec_reply_packet, 16);
FROZEN_SIZE(struct lanec_ending_request, 4160);
FROZEN_SIZE(struct lanec_mirror, 128);
FROZEN_SIZE(struct lanec_host_state, 102720);
FROZEN_SIZE(struct lanec_device_state, 183296);
FROZEN_SIZE(struct lanec_client, 96);

#endif
