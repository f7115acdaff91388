// What all of libc's requests have in common. Their packets are in <lanec/protocol.h>.
#ifndef RPC_WIRE_REQUEST_H
#define RPC_WIRE_REQUEST_H

#include <lanec/protocol.h>

// Each area of rpc/services numbers its opcodes up from its own base.
enum {
    OPCODES_PER_AREA = 0x100,
    PROCESS_OPCODES = 0x100,
    HEAP_OPCODES = 0x200,
    FILE_OPCODES = 0x300,
    CLOCK_OPCODES = 0x400,
    SHELL_OPCODES = 0x500,
    SIGNAL_OPCODES = 0x600,
    MAPPING_OPCODES = 0x700,
    ENSEMBLE_OPCODES = 0x800,
    MPI_OPCODES = 0x900,
};

// For a result that is two numbers, neither negative.
static inline int64_t two_numbers(int64_t low, int64_t high) {
    return high << 32 | low;
}

_Static_assert(sizeof(struct lanec_stream_head) == LANEC_PACKET_SIZE &&
                   sizeof(struct lanec_request_packet) == LANEC_PACKET_SIZE,
               "each fills a packet");

#endif
