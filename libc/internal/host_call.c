#include "libc/internal/host_call.h"

#include <lanec/client.h>

_Static_assert(LANEC_NO_HANDLER == -ENOSYS && LANEC_TOO_LARGE == -E2BIG, "both are errnos");

static uint32_t within_limit(size_t size) {
    return size < LANEC_REQUEST_LIMIT ? (uint32_t)size : LANEC_REQUEST_LIMIT;
}

__attribute__((noinline)) int64_t __lanec_host_call(uint16_t opcode,
                                                    const uint64_t arguments[LANEC_ARGUMENT_WORDS],
                                                    const struct host_buffers *buffers) {
    struct lanec_request_ request = {.arguments = arguments};
    if (buffers) {
        request.input = buffers->input;
        request.input_size = within_limit(buffers->input_size);
        request.output = buffers->output;
        request.output_capacity = within_limit(buffers->output_capacity);
    }
    return lanec_run_request_(&lanec_client, opcode, &request);
}
