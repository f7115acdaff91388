// What the RPC tests' clients and handlers agree on.
#ifndef TEST_RPC_OPCODES_H
#define TEST_RPC_OPCODES_H

#include <lanec/protocol.h>

enum {
    TEST_INCREMENT = LANEC_USER_OPCODE, // a uint64_t comes back one higher
    TEST_MIXED,                         // every operation, in the order of exercise_mixed
    TEST_DEPOSIT,                       // adds a uint64_t to a sum, with no answer
    TEST_BALANCE,                       // answers with that sum
    TEST_STREAMS,                       // a stream goes to the device and back
    TEST_REVERSE = 0x8005, // a call, also of stored images: a struct word_list comes back reversed
    TEST_NEGATE,           // a call: an int64_t comes back negated
    TEST_ONE_TURN,         // its handler ends after one packet
    TEST_TWO_TURNS,        // its handler waits for a second packet
    TEST_ROTATE = 0x8009,  // a request, also of stored images: the first byte comes back last
    TEST_BLOCK_AT_GATE,    // a request: its handler blocks until the gate opens
    TEST_ANSWER_AT_GATE,   // a request: another thread answers it then
    TEST_CALL_AT_GATE,     // a call: its handler blocks until then
    TEST_PRINT_REQUEST,    // a request: its handler prints the input
    TEST_PRINT_CALL,       // a call: its handler prints "call"
    TEST_UNREGISTERED = 0xbeef,
};

// The gate is open once the first file exists. A call that reaches it makes the second.
#define GATE_FILE "gate"
#define AT_GATE_FILE "at-gate"
enum { GATE_RESULT = -123456 };

struct full_packet {
    uint64_t words[LANEC_PACKET_SIZE / sizeof(uint64_t)];
};

enum { WORD_LIST_LENGTH = 25 };
struct word_list {
    uint32_t words[WORD_LIST_LENGTH];
};

struct stream_order {
    uint64_t id, size;
};

static inline unsigned char stream_byte(uint64_t id, uint64_t offset) {
    return (unsigned char)((offset + id * 977) * 0x9e3779b1u >> 17);
}

#endif
