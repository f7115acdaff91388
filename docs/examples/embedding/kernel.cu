// The same host call from CUDA C++, built by nvcc with no libc: nvcc -ptx kernel.cu
#include "ticket.h"
#include <lanec/client.h>

LANEC_DEFINE_CLIENT

extern "C" __global__ void queue_up() {
    ticket_request request = {lanec_thread_index()};
    ticket reply;
    if (!lanec_call(&lanec_client, OPCODE_TICKET, &request, sizeof request, &reply, sizeof reply))
        __trap();
}
