// The same host call from an ordinary program: lanec-run --plugin ./plugin.so program
#include "ticket.h"
#include <lanec/client.h>
#include <stdio.h>

int main(void) {
    struct ticket_request request = {lanec_thread_index()};
    struct ticket ticket;
    if (!lanec_call(&lanec_client, OPCODE_TICKET, &request, sizeof request, &ticket, sizeof ticket))
        return 1;
    printf("desk %u gave ticket %u\n", ticket.desk, ticket.number);
    return 0;
}
