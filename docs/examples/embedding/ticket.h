// A host call of our own: a thread asks for a ticket, and the host hands out the next one.
#ifndef TICKET_H
#define TICKET_H

#include <lanec/protocol.h>

enum { OPCODE_TICKET = LANEC_USER_OPCODE };

struct ticket_request {
    uint64_t thread;
};

struct ticket {
    uint32_t desk;
    uint32_t number;
};

#endif
