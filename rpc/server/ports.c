// The server's side of a port: opening it, and handing it back and forth.
#include "rpc/server/server.h"

#include <inttypes.h>
#include <stdio.h>

// No resident grid can have reserved this much output that is still unwritten.
#define IMPLAUSIBLE_BACKLOG ((int64_t)1 << 48)

enum turn { TURN_NOT_YET, TURN_BEHIND_OUTPUT, TURN_READY, TURN_CORRUPT };

static uint32_t port_index(const lanec_server_port *port) {
    return (uint32_t)(port - port->server->ports);
}

static uint32_t answered(const lanec_server_port *port) {
    return atomic_load_explicit(&port->answered, memory_order_relaxed);
}

// Pairs with the client's fence before it stores the outbox: we see its header and packets.
static uint32_t load_outbox(const lanec_server_port *port) {
    return __atomic_load_n(&port->header->outbox, __ATOMIC_ACQUIRE);
}

bool port_has_request(const lanec_server_port *port) {
    return load_outbox(port) != answered(port);
}

// Makes the next poll look at this port again.
static void ring_doorbell(const lanec_server_port *port) {
    uint32_t *doorbells = port->server->client.doorbells;
    __atomic_store_n(&doorbells[port_index(port) / LANEC_PORTS_PER_DOORBELL], 1, __ATOMIC_RELEASE);
}

static int64_t output_backlog(const lanec_server_port *port, uint64_t position) {
    return (int64_t)(position - port->server->ring.position);
}

// A turn is served only after the output that was pushed before it. Needs the serving lock.
static enum turn examine_turn(lanec_server_port *port) {
    uint32_t outbox = load_outbox(port);
    if (outbox == answered(port))
        return TURN_NOT_YET;
    uint64_t position = __atomic_load_n(&port->header->ring_position, __ATOMIC_RELAXED);
    if (outbox != answered(port) + LANEC_TURN || position % RING_WORD ||
        output_backlog(port, position) > IMPLAUSIBLE_BACKLOG)
        return TURN_CORRUPT;
    if (output_backlog(port, position) > 0)
        ring_drain(port->server);
    return output_backlog(port, position) > 0 ? TURN_BEHIND_OUTPUT : TURN_READY;
}

static void report_corruption(const lanec_server_port *port) {
    char message[80];
    snprintf(message, sizeof message, "the program wrote over RPC port %" PRIu32, port_index(port));
    server_end(port->server, LANEC_CORRUPTED, 139, message);
}

static bool starts_exchange(const lanec_server_port *port) {
    return __atomic_load_n(&port->header->is_first_turn, __ATOMIC_RELAXED);
}

static bool are_device_lanes(const lanec_server *server, uint64_t lanes) {
    return lanes && lanes >> (server->client.lane_count - 1) <= 1;
}

// Needs the serving lock.
bool port_try_open(lanec_server_port *port) {
    if (!port_has_request(port) || atomic_exchange(&port->is_open, true))
        return false;
    enum turn turn = examine_turn(port);
    if (turn == TURN_READY) {
        port->lanes = __atomic_load_n(&port->header->lanes, __ATOMIC_RELAXED);
        port->opcode = __atomic_load_n(&port->header->opcode, __ATOMIC_RELAXED);
        port->is_ours = port->is_unread = true;
        if (!are_device_lanes(port->server, port->lanes))
            turn = TURN_CORRUPT;
        else if (starts_exchange(port))
            return true;
    }
    if (turn == TURN_CORRUPT)
        report_corruption(port); // and it stays open, so out of use
    else // A later turn whose handler has ended is refused; one behind output is tried again.
        lanec_server_close(port, LANEC_CLIENT_GONE);
    return false;
}

lanec_server_port *lanec_server_try_open(lanec_server *server, uint32_t *index) {
    lanec_server_port *opened = NULL;
    uint32_t count = server->client.port_count;
    pthread_mutex_lock(&server->serving);
    ring_drain(server);
    for (uint32_t step = 0; step < count && !opened && !server->is_held; step++) {
        lanec_server_port *port = &server->ports[(*index % count + step) % count];
        if (port_try_open(port))
            opened = port;
    }
    pthread_mutex_unlock(&server->serving);
    if (opened)
        *index = port_index(opened) + 1;
    return opened;
}

static void store_inbox(lanec_server_port *port, uint32_t refusal) {
    uint32_t turn = answered(port) + LANEC_TURN;
    atomic_store_explicit(&port->answered, turn, memory_order_relaxed);
    port->is_ours = port->is_unread = false;
    server_count(port->server, LANEC_ROUND_TRIPS, 1);
    // Pairs with the client's fence after it loads the inbox: it sees our packets and window bytes.
    __atomic_store_n(&port->header->inbox, turn | refusal, __ATOMIC_RELEASE);
}

void port_hand_back(lanec_server_port *port) {
    store_inbox(port, 0);
}

// Waits for the client's next turn in this exchange, and keeps the output flowing meanwhile.
lanec_status port_await(lanec_server_port *port) {
    lanec_server *server = port->server;
    for (uint64_t start = 0; !port->is_ours;) {
        // Read before the outbox: a client's last turn comes before its close.
        bool is_closed =
            __atomic_load_n(&port->header->closed_at, __ATOMIC_ACQUIRE) == answered(port);
        pthread_mutex_lock(&server->serving);
        ring_drain(server);
        enum turn turn = examine_turn(port);
        pthread_mutex_unlock(&server->serving);

        if (turn == TURN_CORRUPT)
            report_corruption(port);
        if (turn == TURN_CORRUPT || (turn == TURN_NOT_YET && is_closed) || server->is_stopping)
            return LANEC_CLIENT_GONE;
        if (turn == TURN_READY) {
            if (starts_exchange(port))
                return LANEC_CLIENT_GONE; // the port has a new holder
            port->is_ours = port->is_unread = true;
        } else {
            uint64_t now = steady_nanoseconds();
            start = start ? start : now;
            wait_politely(server, now - start);
        }
    }
    return LANEC_OK;
}

void lanec_server_close(lanec_server_port *port, lanec_status status) {
    if (port->is_ours && !port->server->is_held)
        store_inbox(port, status == LANEC_OK ? 0 : LANEC_REFUSED);
    atomic_store(&port->is_open, false);
    // A poll may have cleared the doorbell and passed this port by while it was open.
    if (port_has_request(port))
        ring_doorbell(port);
}

uint16_t lanec_server_port_opcode(const lanec_server_port *port) {
    return port->opcode;
}

uint64_t lanec_server_port_lanes(const lanec_server_port *port) {
    return port->lanes;
}
