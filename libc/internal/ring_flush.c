#include "libc/internal/host_call.h"
#include "libc/internal/ring.h"
#include "rpc/wire/process.h"

// Like any request, this one is served only after the output that came before it.
int __lanec_ring_flush(enum ring_stream stream) {
    struct flush_output_arguments arguments = {stream};
    return (int)HOST_CALL(OPCODE_FLUSH_OUTPUT, arguments, NULL);
}
