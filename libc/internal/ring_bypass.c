// A write that is larger than the ring would wait for its reader anyway. So it only takes its place
// in the ring, and the copy engine carries its bytes when the output has come that far.
#include "libc/internal/host_call.h"
#include "libc/internal/ring.h"
#include "rpc/wire/file.h"

#include <lanec/client.h>

// The host keeps an error for the next flush, as it does for the ring's own bytes.
static void write_in_place(enum ring_stream stream, const void *data, size_t size) {
    uint64_t place = __lanec_ring_hold_place();
    struct file_arguments to = {(int32_t)stream, FILE_AT_POSITION, (int64_t)place};
    struct host_buffers rest = {.input = data, .input_size = size};
    for (int64_t count;
         rest.input_size && (count = HOST_CALL(OPCODE_WRITE_IN_PLACE, to, &rest)) > 0;) {
        rest.input = (const char *)rest.input + count;
        rest.input_size -= (size_t)count;
    }
    __lanec_ring_give_up_place(place, stream);
}

__attribute__((noinline)) bool __lanec_ring_bypass(enum ring_stream stream, const void *data,
                                                   size_t size) {
    if (size <= lanec_client.ring_size || !lanec_client.state->has_copy_engine)
        return false;
    // A lane at a time: in lockstep, one would wait for a place that another cannot give up.
    lanec_lanes lanes = lanec_active_lanes();
    for (lanec_lanes waiting = lanes; waiting; waiting &= waiting - 1) {
        if (lanec_is_first_lane(waiting))
            write_in_place(stream, data, size);
        lanec_sync_lanes(lanes);
    }
    return true;
}
