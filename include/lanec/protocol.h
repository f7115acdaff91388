// The memory that client and server share, declared once for both. Linked images depend on every
// byte of it: a change needs a new version. Programs use <lanec/client.h> and <lanec/server.h>.
#ifndef LANEC_PROTOCOL_H
#define LANEC_PROTOCOL_H

#include <stdint.h>

#define LANEC_PROTOCOL_VERSION 1u

// Opcodes from here up to 0xffff belong to users.
#define LANEC_USER_OPCODE 0x8000u

#define LANEC_MAX_LANES 64u
#define LANEC_PACKET_SIZE 64u
#define LANEC_PORTS_PER_DOORBELL 32u

// The client hands a port over by adding LANEC_TURN to the outbox; the server hands it back by
// copying the outbox to the inbox, plus LANEC_REFUSED to end the exchange with an error.
#define LANEC_TURN 2u
#define LANEC_REFUSED 1u

// A port is this header and then one packet per lane. Only the inbox is the server's to write.
struct lanec_port_header {
    uint32_t outbox;
    uint32_t inbox;
    uint64_t lanes;
    uint64_t ring_position; // output up to here is written before this turn is served
    uint16_t opcode;
    uint16_t is_first_turn;
    uint32_t closed_at; // the outbox when the port was last closed
};

// Whole cache lines, and a short packet of lane 0 shares the header's.
#define LANEC_PORT_SIZE(lane_count) (LANEC_PACKET_SIZE * ((uint64_t)(lane_count) + 1))
#define LANEC_PACKET_OFFSET(lane)                                                                  \
    (sizeof(struct lanec_port_header) + LANEC_PACKET_SIZE * (uint64_t)(lane))

// The first packet of a stream. The rest follows through the stream slot, which the server lends
// to one port at a time.
#define LANEC_STREAM_HEAD_SIZE 56u
struct lanec_stream_head {
    uint64_t size;
    unsigned char bytes[LANEC_STREAM_HEAD_SIZE];
};

// The bulk window is the slots that libc locks for its calls, and then the stream slot.
// The lanes of a port get equal shares of a slot, in lane order.
#define LANEC_SLOT_SIZE 0x100000u
#define LANEC_SLOT_COUNT 32u
#define LANEC_STREAM_SLOT_OFFSET ((uint64_t)LANEC_SLOT_COUNT * LANEC_SLOT_SIZE)
#define LANEC_WINDOW_SIZE (LANEC_STREAM_SLOT_OFFSET + LANEC_SLOT_SIZE)
#define LANEC_SLOT_SHARE(lanes_in_port) (LANEC_SLOT_SIZE / (lanes_in_port) & ~63u)

// Device memory that starts as zeros. No two fields share a cache line.
struct lanec_device_state {
    uint64_t ring_reserved, ring_reserved_line[15];
    uint64_t ring_drained, ring_drained_line[15]; // a recent copy of the host's count
    uint32_t slot_locks, slot_locks_line[31];
    uint64_t heap[256]; // malloc's own, here so that all modules of a server share one heap
};

// All that a client needs. The server fills it in, and it can be copied anywhere.
struct lanec_client {
    // In host memory.
    unsigned char *ports;
    uint32_t *doorbells; // nonzero: one of these ports may hold a new request
    unsigned char *window;
    uint64_t *ring;
    uint64_t *ring_drained;

    // In device memory.
    struct lanec_device_state *state;
    uint32_t *port_locks; // a bit per port
    uint32_t *port_turns; // per port, the outbox; plus 1 if the server may still hold the port
    unsigned char *heap_base;

    uint64_t heap_size;
    uint64_t ring_size; // in bytes, a power of two
    uint32_t port_count;
    uint32_t lane_count;
};

#endif
