// Opcodes that belong to users: registering their handlers, and running them.
#include "rpc/server/server.h"

#include <inttypes.h>
#include <stdlib.h>

lanec_status set_user_handler(lanec_server *server, uint16_t opcode, struct user_handler handler) {
    if (!server)
        return LANEC_INVALID_ARGUMENT;
    if (opcode < LANEC_USER_OPCODE)
        return LANEC_RESERVED_OPCODE;
    pthread_mutex_lock(&server->serving);
    bool is_ready = !(handler.on_port || handler.on_call) || standby_start(server);
    pthread_mutex_lock(&server->services);
    struct user_handler *entry = &server->user_handlers[opcode - LANEC_USER_OPCODE];
    handler.threads = entry->threads;
    if (is_ready)
        *entry = handler;
    pthread_mutex_unlock(&server->services);
    pthread_mutex_unlock(&server->serving);
    return is_ready ? LANEC_OK : LANEC_OUT_OF_HOST_MEMORY;
}

struct user_handler get_user_handler(lanec_server *server, uint16_t opcode) {
    pthread_mutex_lock(&server->services);
    struct user_handler handler = server->user_handlers[opcode - LANEC_USER_OPCODE];
    pthread_mutex_unlock(&server->services);
    return handler;
}

// Once for an opcode, though a whole grid may ask. Needs the services lock.
static void report_refusal(lanec_server *server, uint16_t opcode, bool is_request,
                           lanec_status status) {
    struct user_handler *handler = &server->user_handlers[opcode - LANEC_USER_OPCODE];
    if (handler->was_reported)
        return;
    handler->was_reported = true;
    if (!handler->on_port && !handler->on_call && !handler->on_request)
        server_report(server, "no handler is registered for opcode 0x%04x", opcode);
    else if (is_request || handler->on_request)
        server_report(server, "the handler for opcode 0x%04x %s lanec_request", opcode,
                      is_request ? "does not answer" : "answers only");
    else
        server_report(server, "refused a call to opcode 0x%04x, which takes %zu bytes: %s", opcode,
                      handler->request_size, lanec_status_text(status));
}

bool has_request_handler(lanec_server *server, uint16_t opcode) {
    bool has_one = server->user_handlers[opcode - LANEC_USER_OPCODE].on_request;
    if (!has_one)
        report_refusal(server, opcode, true, LANEC_INVALID_ARGUMENT);
    return has_one;
}

lanec_status lanec_server_register(lanec_server *server, uint16_t opcode,
                                   lanec_port_handler *handler, void *user_data) {
    return set_user_handler(server, opcode,
                            (struct user_handler){.on_port = handler, .user_data = user_data});
}

lanec_status lanec_server_register_call(lanec_server *server, uint16_t opcode, size_t request_size,
                                        size_t reply_size, lanec_call_handler *handler,
                                        void *user_data) {
    return set_user_handler(server, opcode,
                            (struct user_handler){.on_call = handler,
                                                  .request_size = request_size,
                                                  .reply_size = reply_size,
                                                  .user_data = user_data});
}

static lanec_status answer_calls(lanec_server_port *port, const struct user_handler *handler) {
    void *requests[LANEC_MAX_LANES], *replies[LANEC_MAX_LANES];
    size_t sizes[LANEC_MAX_LANES];
    lanec_status status = lanec_server_recv_n(port, requests, sizes, handler->request_size);
    if (status != LANEC_OK)
        return status;
    LANEC_FOR_EACH_LANE(lane, port->lanes) {
        replies[lane] = calloc(1, handler->reply_size ? handler->reply_size : 1);
        if (sizes[lane] != handler->request_size)
            status = LANEC_INVALID_ARGUMENT;
        else if (!replies[lane])
            status = LANEC_OUT_OF_HOST_MEMORY;
        sizes[lane] = handler->reply_size;
    }
    if (status == LANEC_OK) {
        LANEC_FOR_EACH_LANE(lane, port->lanes)
            handler->on_call(requests[lane], replies[lane], handler->user_data);
        status = lanec_server_send_n(port, replies, sizes);
    }
    LANEC_FOR_EACH_LANE(lane, port->lanes) {
        free(requests[lane]);
        free(replies[lane]);
    }
    return status;
}

void serve_user_opcode(lanec_server_port *port) {
    lanec_server *server = port->server;
    pthread_mutex_lock(&server->serving);
    const struct user_handler *handler = &server->user_handlers[port->opcode - LANEC_USER_OPCODE];
    _Atomic uint64_t *steps = &server->standby.handler_steps;
    uint64_t step = atomic_load_explicit(steps, memory_order_relaxed);
    atomic_store_explicit(steps, step + 1, memory_order_relaxed);
    lanec_status status = LANEC_INVALID_ARGUMENT;
    if (handler->on_port)
        status = handler->on_port(port, handler->user_data);
    else if (handler->on_call)
        status = answer_calls(port, handler);
    atomic_store_explicit(steps, step + 2, memory_order_relaxed);

    if (status != LANEC_OK && !handler->on_port) {
        pthread_mutex_lock(&server->services);
        report_refusal(server, port->opcode, false, status);
        pthread_mutex_unlock(&server->services);
    }
    pthread_mutex_unlock(&server->serving);
    if (server->options.trace)
        server_report(server, "[lanes 0x%" PRIx64 "] opcode 0x%04x = %s", port->lanes, port->opcode,
                      lanec_status_text(status));
    lanec_server_close(port, status);
}
