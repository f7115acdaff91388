// A kernel that uses libc and a host call of its own. It has no main: the application launches it.
#include "ticket.h"
#include <assert.h>
#include <lanec/client.h>
#include <stdio.h>

LANEC_KERNEL void queue_up(void) {
    struct ticket_request request = {lanec_thread_index()};
    struct ticket ticket;
    bool answered =
        lanec_call(&lanec_client, OPCODE_TICKET, &request, sizeof request, &ticket, sizeof ticket);
    assert(answered);
    printf("desk %u gave ticket %u to thread %u\n", ticket.desk, ticket.number,
           (unsigned)request.thread);

    if (ticket.number == 0) {
        FILE *log = fopen("desks.log", "a");
        assert(log);
        fprintf(log, "desk %u opened\n", ticket.desk);
    }
}
