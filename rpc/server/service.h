// What the server gives a host service, and what it needs from one.
#ifndef RPC_SERVER_SERVICE_H
#define RPC_SERVER_SERVICE_H

#include "rpc/wire/request.h"
#include <lanec/server.h>

// One lane's request. The sizes are checked. `input` and `output` are in the bulk window, which
// the device can still change: copy anything that you check before you use it.
struct service_call {
    lanec_server *server;
    void *state;           // what the area's `create` made
    const void *arguments; // a private copy, aligned for any of the argument structs
    const void *input;
    size_t input_size;
    void *output;
    size_t output_capacity;
    size_t output_size; // the handler sets it
    bool may_block;
    char *description; // for service_describe; NULL unless tracing
};

// A handler that might have to wait returns this, having done nothing, unless call->may_block. It
// is then called again, with may_block, on a thread of its own. So its area's state needs a mutex,
// which it must not hold while it waits: shutting down cancels the thread there.
#define SERVICE_WOULD_BLOCK INT64_MIN

struct service {
    const char *name;
    int64_t (*handle)(struct service_call *call); // a result, or a negative errno
    bool needs_host_access;                       // else, without it, refused with EACCES
};

// services[i] has the opcode first_opcode + i. Each area has a line in areas.c.
struct service_area {
    uint16_t first_opcode;
    const struct service *services;
    size_t service_count;
    void *(*create)(lanec_server *server); // optional; NULL is a failure
    void (*destroy)(void *state);
};

extern const struct service_area *const service_areas[];
extern const size_t service_area_count;

// Adds to the arguments that --trace shows. The second form quotes and escapes the program's text.
__attribute__((format(printf, 2, 3))) void service_describe(struct service_call *call,
                                                            const char *format, ...);
void service_describe_text(struct service_call *call, const void *text, size_t size);

const struct lanec_server_options *server_options(const lanec_server *server);
void *server_area_state(const lanec_server *server, const struct service_area *area);
void server_set_heap_peak(lanec_server *server, uint64_t bytes);

// Prints "lanec: ", the message and a newline on the message descriptor.
__attribute__((format(printf, 2, 3))) void server_report(lanec_server *server, const char *format,
                                                         ...);

// Call after a write failed with EPIPE. Ends the run if SIGPIPE would end a native program.
void server_note_closed_pipe(lanec_server *server);

#endif
