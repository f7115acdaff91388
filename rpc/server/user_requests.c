// lanec_request, as a service: it brings the input, lends the call to the user's handler until that
// answers, and takes the output back.
#include "rpc/server/server.h"

#include <errno.h>
#include <string.h>

lanec_status lanec_server_register_request(lanec_server *server, uint16_t opcode,
                                           lanec_request_handler *handler, void *user_data) {
    return set_user_handler(server, opcode,
                            (struct user_handler){.on_request = handler, .user_data = user_data});
}

void lanec_server_answer(lanec_server_request *request, int64_t result, size_t output_size) {
    struct call *call = (struct call *)request;
    call->has_users_answer = true;
    call->users_result = result == SERVICE_WOULD_BLOCK ? -EOVERFLOW : result;
    call->visible.output_size = smaller(output_size, call->visible.output_capacity);
    call->wait.kind = FOR_WORKER;
    call_proceed(call, false);
}

static void run_user_request(struct call *call) {
    struct service_call *visible = &call->visible;
    struct user_handler handler = get_user_handler(visible->server, call->opcode);
    lanec_server_request *request = (lanec_server_request *)call;
    if (!handler.on_request)
        lanec_server_answer(request, -ENOSYS, 0);
    else if (!call_make_output(call))
        lanec_server_answer(request, -ENOMEM, 0);
    else
        handler.on_request(request, visible->input, visible->input_size, visible->output,
                           visible->output_capacity, handler.user_data);
}

// Each opcode has threads of its own, so that a handler may wait for another opcode's.
struct pool *threads_for_opcode(lanec_server *server, uint16_t opcode) {
    struct pool **pool = &server->user_handlers[opcode - LANEC_USER_OPCODE].threads;
    if (!*pool)
        *pool = pool_create(server, USER_THREAD_LIMIT, run_user_request);
    return *pool;
}

static int64_t give_piece(void *context, void *bytes, size_t size, size_t done) {
    const struct call *call = context;
    size = smaller(size, call->visible.output_size - done);
    memcpy(bytes, call->output_buffer + done, size);
    return (int64_t)size;
}

static int64_t deliver_answer(struct call *call) {
    struct service_call *visible = &call->visible;
    service_describe(visible, "0x%04x, %zu", call->opcode, visible->input_size);
    if (!call->device_output || !visible->output_size)
        return call->users_result;
    int64_t count = service_produce(visible, give_piece, call);
    visible->output_size = 0;
    return count < 0 ? count : call->users_result;
}

static int64_t handle_user_request(struct service_call *visible) {
    struct call *call = call_of(visible);
    if (!call->user_threads)
        return -ENOMEM;
    if (call->has_users_answer)
        return deliver_answer(call);
    if (!service_output_is_written(visible, OWN_OUTPUT)) // The handler may print.
        return service_await_output(visible, OWN_OUTPUT);
    if (!visible->input && !visible->may_block)
        return SERVICE_WOULD_BLOCK;
    int64_t error = service_gather(visible);
    call->wait.kind = FOR_USER;
    return error ? error : SERVICE_WOULD_BLOCK;
}

const struct service user_request_service = {"lanec_request", handle_user_request,
                                             .moves_bulk = true};
