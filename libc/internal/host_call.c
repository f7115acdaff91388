#include "libc/internal/host_call.h"

#include <lanec/client.h>

static uint32_t at_most(size_t size, uint64_t limit) {
    return (uint32_t)(size < limit ? size : limit);
}

// Puts the input into this lane's share of the slot.
static void fill_share(struct service_request *request, lanec_lanes lanes, uint32_t slot,
                       const struct host_buffers *buffers) {
    uint32_t share = LANEC_SLOT_SHARE(lanec_count_lanes(lanes));
    request->window_offset = slot * LANEC_SLOT_SIZE + lanec_lane_rank(lanes) * share;
    request->input_size = at_most(buffers->input_size, share);
    request->output_capacity =
        at_most(buffers->output_capacity, share - service_output_offset(request->input_size));
    __builtin_memcpy(lanec_client.window + request->window_offset, buffers->input,
                     request->input_size);
}

static struct service_reply exchange(lanec_lanes lanes, uint16_t opcode,
                                     const struct service_request *request) {
    struct service_reply reply = {.result = -ENOSYS};
    struct lanec_port port;
    lanec_port_open(&port, &lanec_client, lanes, opcode);
    *(struct service_request *)lanec_port_packet_(&port) = *request;
    lanec_port_hand_over_(&port);
    if (lanec_port_await_(&port))
        reply = *(struct service_reply *)lanec_port_packet_(&port);
    lanec_port_close(&port);
    return reply;
}

// A slot is taken before the port, so that no port is ever held by a warp that waits for a lock.
static int64_t call_together(lanec_lanes lanes, uint16_t opcode, const uint64_t *arguments,
                             const struct host_buffers *buffers) {
    struct service_request request = {.thread = lanec_thread_index()};
    __builtin_memcpy(request.arguments, arguments, sizeof request.arguments);

    uint32_t *slot_locks = &lanec_client.state->slot_locks;
    bool needs_slot = lanec_ballot(lanes, buffers != NULL);
    uint32_t slot = needs_slot ? lanec_lock_any_(lanes, slot_locks, LANEC_SLOT_COUNT) : 0;
    if (buffers)
        fill_share(&request, lanes, slot, buffers);

    struct service_reply reply = exchange(lanes, opcode, &request);

    if (buffers)
        __builtin_memcpy(buffers->output,
                         lanec_client.window + request.window_offset +
                             service_output_offset(request.input_size),
                         at_most(reply.output_size, request.output_capacity));
    if (needs_slot)
        lanec_unlock_(lanes, slot_locks, slot);
    return reply.result;
}

__attribute__((noinline)) int64_t
__lanec_host_call(uint16_t opcode, const uint64_t arguments[SERVICE_ARGUMENT_WORDS],
                  const struct host_buffers *buffers) {
    lanec_lanes lanes = lanec_active_lanes();
    int64_t result = 0;
    for (lanec_lanes waiting = lanes, group; waiting; waiting &= ~group) {
        group = lanec_next_group_(lanes, waiting, opcode);
        if (group >> lanec_lane_index() & 1)
            result = call_together(group, opcode, arguments, buffers);
        lanec_sync_lanes(lanes);
    }
    return result;
}
