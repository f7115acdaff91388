// The host's half of ticket.h.
#ifndef DESK_H
#define DESK_H

#include "../ticket.h"
#include <lanec/server.h>

// `desk` is the next ticket to hand out.
static inline void hand_out_ticket(const void *request, void *reply, void *desk) {
    (void)request;
    struct ticket *next = (struct ticket *)desk;
    *(struct ticket *)reply = *next;
    next->number++;
}

static inline lanec_status open_desk(lanec_server *server, struct ticket *desk) {
    return lanec_server_register_call(server, OPCODE_TICKET, sizeof(struct ticket_request),
                                      sizeof(struct ticket), hand_out_ticket, desk);
}

#endif
