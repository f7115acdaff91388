#include "libc/internal/host_call.h"
#include "libc/internal/ring.h"
#include "rpc/wire/process.h"

int __lanec_ring_flush(enum ring_stream stream) {
    struct flush_output_arguments arguments = {stream};
    return (int)HOST_CALL(OPCODE_FLUSH_OUTPUT, arguments, NULL);
}
