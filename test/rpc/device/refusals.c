// Requests that the server cannot serve get an error, and the port works afterwards.
// plugin: rpc_handlers
// run: --threads 33 --ports 1
// stderr: no handler is registered for opcode 0xbeef
// stderr: unknown opcode 0x7abc
// stderr: opcode 0x8006, which takes 8 bytes
#include "libc/internal/host_call.h"
#include "rpc/wire/process.h"
#include "test/rpc/exercises.h"

static void refuses_unknown_opcodes_and_wrong_sizes(void) {
    int64_t numbers[2] = {1, 2};
    assert(!lanec_call(&lanec_client, TEST_UNREGISTERED, numbers, 8, numbers, 8));
    assert(!lanec_call(&lanec_client, TEST_NEGATE, numbers, 4, numbers, 8));
    assert(!lanec_call(&lanec_client, TEST_NEGATE, numbers, 16, numbers, 8));
    assert(!lanec_call(&lanec_client, TEST_NEGATE, numbers, 8, numbers, 16));
    assert(HOST_CALL(0x7abc, numbers[0], NULL) == -ENOSYS);
    for (int64_t ticket = -1; ticket < 100; ticket += 50)
        assert(HOST_CALL(LANEC_OPCODE_CONTINUE, ticket, NULL) == -EINVAL);
}

static int64_t flush_with_buffer(uint32_t offset, uint32_t input_size, uint32_t output_capacity) {
    union {
        struct lanec_request_packet request;
        struct lanec_reply_packet reply;
    } packet = {{.window = offset,
                 .input_size = input_size,
                 .output_capacity = output_capacity,
                 .arguments = {1}}};
    struct lanec_port port;
    lanec_port_open(&port, &lanec_client, lanec_active_lanes(), OPCODE_FLUSH_OUTPUT);
    bool answered = lanec_port_send_and_recv(&port, &packet, sizeof packet);
    lanec_port_close(&port);
    assert(answered);
    return packet.reply.result;
}

static void refuses_lengths_past_the_window(void) {
    assert(flush_with_buffer(0, 64, 64) == 0);
    assert(flush_with_buffer(0, UINT32_MAX, 0) == -EFAULT);
    assert(flush_with_buffer(0, 0, UINT32_MAX) == -EFAULT);
    assert(flush_with_buffer(LANEC_STREAM_SLOT_OFFSET - 64, 65, 0) == -EFAULT);
    assert(flush_with_buffer(UINT32_MAX - 63, 64, 64) == -EFAULT);
}

// Takes that many turns, whatever the handler expects, and returns whether the last was answered.
static bool take_turns(uint16_t opcode, int turns) {
    struct lanec_port port;
    bool answered = true;
    lanec_port_open(&port, &lanec_client, lanec_active_lanes(), opcode);
    while (turns--)
        answered = lanec_port_send_and_recv(&port, NULL, 0);
    lanec_port_close(&port);
    return answered;
}

int main(void) {
    refuses_unknown_opcodes_and_wrong_sizes();
    refuses_lengths_past_the_window();
    assert(!take_turns(TEST_ONE_TURN, 2));
    assert(take_turns(TEST_TWO_TURNS, 1));
    exercise_increment(&lanec_client, lanec_thread_index());
    return 0;
}
