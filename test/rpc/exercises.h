// The client code of the RPC tests. It runs unchanged on GPU lanes and on host threads.
#ifndef TEST_RPC_EXERCISES_H
#define TEST_RPC_EXERCISES_H

#include "test/rpc/opcodes.h"
#include <assert.h>
#include <lanec/client.h>

static inline void exercise_increment(const struct lanec_client *client, uint64_t id) {
    uint64_t value = id << 32;
    for (int i = 0; i < 3; i++) {
        struct lanec_port port;
        lanec_port_open(&port, client, lanec_active_lanes(), TEST_INCREMENT);
        bool answered = lanec_port_send_and_recv(&port, &value, sizeof value);
        lanec_port_close(&port);
        assert(answered);
    }
    assert(value == (id << 32) + 3);
}

static inline void triple(void *word) {
    *(uint64_t *)word *= 3;
}

// Every operation, and every way of following one with another.
static inline void exercise_mixed(const struct lanec_client *client, uint64_t id) {
    struct full_packet packet;
    for (uint64_t i = 0; i < 8; i++)
        packet.words[i] = id + i;
    uint64_t word = id * 7, first = 0, second = 0, scratch = 0;
    char text[4] = {'a', 'b', (char)('0' + id % 10), 0};
    size_t size = 0;

    struct lanec_port port;
    lanec_port_open(&port, client, lanec_active_lanes(), TEST_MIXED);
    bool done = lanec_port_send(&port, &packet, sizeof packet) &&
                lanec_port_send(&port, &word, sizeof word) &&
                lanec_port_recv(&port, &first, sizeof first) &&
                lanec_port_recv(&port, &second, sizeof second) &&
                lanec_port_recv_and_send(&port, &scratch, sizeof scratch, triple) &&
                lanec_port_send_and_recv(&port, &word, sizeof word) &&
                lanec_port_send_n(&port, text, 3) && lanec_port_recv_n(&port, text, 4, &size) &&
                lanec_port_recv(&port, &scratch, sizeof scratch);
    lanec_port_close(&port);

    assert(done);
    assert(first == 8 * id + 28 && second == id * 7 + 100 && word == id * 7 + 1);
    assert(size == 3 && text[0] == (char)('0' + id % 10) && text[1] == 'b' && text[2] == 'a');
    assert(scratch == 3 * (first + second));
}

// The port is closed while the server still holds it, so its next holder has to wait.
static inline void exercise_deposit(const struct lanec_client *client, uint64_t amount) {
    struct lanec_port port;
    lanec_port_open(&port, client, lanec_active_lanes(), TEST_DEPOSIT);
    bool sent = lanec_port_send(&port, &amount, sizeof amount);
    lanec_port_close(&port);
    assert(sent);
}

// Deposits on other ports may be served later, so this asks until the sum is reached.
static inline void await_balance(const struct lanec_client *client, uint64_t expected) {
    uint64_t balance = 0;
    for (int tries = 0; balance != expected; tries++) {
        struct lanec_port port;
        lanec_port_open(&port, client, lanec_active_lanes(), TEST_BALANCE);
        bool answered = lanec_port_recv(&port, &balance, sizeof balance);
        lanec_port_close(&port);
        assert(answered && balance <= expected && tries < 1000);
    }
}

// The host checks every byte that comes back. Samples show that they were right on the way too.
static inline void exercise_streams(const struct lanec_client *client, uint64_t id,
                                    unsigned char *buffer, size_t size) {
    struct stream_order order = {id, size};
    size_t received = 0;
    uint64_t wrong_bytes = 1;
    struct lanec_port port;
    lanec_port_open(&port, client, lanec_active_lanes(), TEST_STREAMS);
    bool done = lanec_port_send(&port, &order, sizeof order) &&
                lanec_port_recv_n(&port, buffer, size, &received) &&
                lanec_port_send_n(&port, buffer, size) &&
                lanec_port_recv(&port, &wrong_bytes, sizeof wrong_bytes);
    lanec_port_close(&port);
    assert(done && received == size && wrong_bytes == 0);
    for (size_t left = size; left; left = left * 2 / 3)
        assert(buffer[left - 1] == stream_byte(id, left - 1));
}

// The buffer has room for twice the size, and a byte.
static inline void exercise_rotation(const struct lanec_client *client, uint64_t id,
                                     unsigned char *buffer, size_t size) {
    unsigned char *output = buffer + size;
    for (size_t left = size; left; left = left * 2 / 3)
        buffer[left % size] = stream_byte(id, left);
    output[size] = 1;
    assert(lanec_request(client, TEST_ROTATE, buffer, size, output, size + 1) == (int64_t)size);
    for (size_t left = size; left; left = left * 2 / 3)
        assert(output[left - 1] == stream_byte(id, left));
    assert(output[size] == 1);
}

// Lanes that arrive together with different opcodes and sizes each get their own answer.
static inline void exercise_calls(const struct lanec_client *client, uint64_t id) {
    union {
        struct word_list list;
        int64_t number;
    } request, reply;
    for (uint32_t i = 0; i < WORD_LIST_LENGTH; i++)
        request.list.words[i] = (uint32_t)id + i;
    bool reverses = id % 3 == 0;
    size_t size = reverses ? sizeof request.list : sizeof request.number;
    bool answered =
        lanec_call(client, reverses ? TEST_REVERSE : TEST_NEGATE, &request, size, &reply, size);
    assert(answered);
    if (reverses)
        assert(reply.list.words[0] == id + WORD_LIST_LENGTH - 1 &&
               reply.list.words[WORD_LIST_LENGTH - 1] == id);
    else
        assert(reply.number == -request.number);
}

#endif
