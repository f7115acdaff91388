#include "libc/process/ending.h"

#include <lanec/client.h>

struct lanec_ending_request *__lanec_begin_ending(void) {
    return lanec_exchange32(&lanec_client.state->ending_claim, 1) ? NULL
                                                                  : &lanec_client.host->ending;
}

void __lanec_post_ending(struct lanec_ending_request *request, uint16_t opcode) {
    request->thread = lanec_thread_index();
    request->ring_position = lanec_load64(&lanec_client.state->ring_reserved, LANEC_DEVICE);
    // Pairs with the server's load of the opcode: it sees the rest of the request.
    lanec_store_release32(&request->opcode, opcode, LANEC_SYSTEM);
}

__attribute__((noinline)) void __lanec_await_ending(lanec_lanes lanes) {
    lanec_sync_lanes(lanes);
    if (lanec_await_count_(&lanec_client.state->ending_answer, &lanec_client.host->ending_answer,
                           1) == LANEC_ENDING_LEAVE)
        lanec_leave_kernel_();
    __builtin_trap();
}
