// Runs libc's requests: checks each lane's, calls its service, and moves those that wait to a
// thread.
#include "rpc/server/server.h"

#include <errno.h>
#include <string.h>

struct found_service {
    const struct service *service;
    void *state;
};

static struct found_service find_service(const lanec_server *server, uint16_t opcode) {
    for (size_t i = 0; i < service_area_count; i++) {
        const struct service_area *area = service_areas[i];
        size_t index = (size_t)opcode - area->first_opcode;
        if (index < area->service_count && area->services[index].handle)
            return (struct found_service){&area->services[index], server->area_states[i]};
    }
    return (struct found_service){0};
}

static bool fits_window(const struct service_request *request) {
    return request->window_offset % 64 == 0 && request->window_offset +
                                                       service_output_offset(request->input_size) +
                                                       request->output_capacity <=
                                                   LANEC_STREAM_SLOT_OFFSET;
}

static int64_t run_handler(const struct service *service, struct service_call *call) {
    if (service->needs_host_access && !call->server->options.host_access)
        return -EACCES;
    if (!call->may_block)
        return service->handle(call);
    pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
    int64_t result = service->handle(call);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    return result;
}

static void store_reply(lanec_server_port *port, uint64_t lane, struct service_reply reply) {
    memcpy(port_packet(port, lane), &reply, sizeof reply);
    server_count(port->server, LANEC_BYTES_TO_DEVICE, sizeof reply + reply.output_size);
}

// Returns false if the call has to wait and may not.
static bool serve_lane(lanec_server_port *port, uint64_t lane, bool may_block) {
    lanec_server *server = port->server;
    struct found_service found = find_service(server, port->opcode);
    struct service_request request;
    memcpy(&request, port_packet(port, lane), sizeof request);

    char description[DESCRIPTION_SIZE];
    description[0] = '\0';
    struct service_call call = {.server = server,
                                .state = found.state,
                                .arguments = request.arguments,
                                .may_block = may_block,
                                .description = server->options.trace ? description : NULL};
    int64_t result = -EFAULT;
    if (fits_window(&request)) {
        unsigned char *share = server->client.window + request.window_offset;
        call.input = share;
        call.input_size = request.input_size;
        call.output = share + service_output_offset(request.input_size);
        call.output_capacity = request.output_capacity;
        result = run_handler(found.service, &call);
    }
    if (result == SERVICE_WOULD_BLOCK)
        return false;
    if (call.description)
        trace_service_call(&call, request.thread, found.service->name, result);
    server_count(server, LANEC_BYTES_TO_HOST, sizeof request + call.input_size);
    store_reply(port, lane, (struct service_reply){result, call.output_size});
    return true;
}

static void *serve_waiting_lanes(void *argument) {
    lanec_server_port *port = argument;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    LANEC_FOR_EACH_LANE(lane, port->unserved_lanes)
        serve_lane(port, lane, true);
    lanec_server_close(port, LANEC_OK);
    return NULL;
}

static bool start_worker(lanec_server_port *port) {
    // The port could be opened again, so its last worker is done.
    if (port->has_worker)
        pthread_join(port->worker, NULL);
    port->has_worker = start_quiet_thread(&port->worker, serve_waiting_lanes, port);
    return port->has_worker;
}

void serve_service_call(lanec_server_port *port) {
    if (!find_service(port->server, port->opcode).service) {
        server_report(port->server, "refused a request with the unknown opcode 0x%04x",
                      port->opcode);
        lanec_server_close(port, LANEC_INVALID_ARGUMENT);
        return;
    }
    port->unserved_lanes = 0;
    LANEC_FOR_EACH_LANE(lane, port->lanes)
        if (!serve_lane(port, lane, false))
            port->unserved_lanes |= (uint64_t)1 << lane;
    if (port->unserved_lanes && start_worker(port))
        return;
    LANEC_FOR_EACH_LANE(lane, port->unserved_lanes)
        store_reply(port, lane, (struct service_reply){.result = -EAGAIN});
    lanec_server_close(port, LANEC_OK);
}

void cancel_workers(lanec_server *server) {
    for (uint32_t i = 0; i < server->client.port_count; i++) {
        lanec_server_port *port = &server->ports[i];
        if (!port->has_worker)
            continue;
        if (atomic_load(&port->is_open))
            pthread_cancel(port->worker);
        pthread_join(port->worker, NULL);
    }
}
