// Packets and streams on the server's side. Each function mirrors one of <lanec/client.h>.
#include "rpc/server/server.h"

#include <stdlib.h>
#include <string.h>

// Waits for packets that we have not seen, asking for them if the port is ours.
static lanec_status await_packets(lanec_server_port *port) {
    if (port->is_ours && !port->is_unread)
        port_hand_back(port);
    lanec_status status = port_await(port);
    port->is_unread = false;
    return status;
}

lanec_status lanec_server_recv(lanec_server_port *port, void *packets, size_t size) {
    lanec_status status = size > LANEC_PACKET_SIZE ? LANEC_INVALID_ARGUMENT : await_packets(port);
    if (status != LANEC_OK || !size)
        return status;
    LANEC_FOR_EACH_LANE(lane, port->lanes)
        memcpy((char *)packets + lane * size, port_packet(port, lane), size);
    server_count(port->server, LANEC_BYTES_TO_HOST, size * lanes_in(port->lanes));
    return LANEC_OK;
}

lanec_status lanec_server_send(lanec_server_port *port, const void *packets, size_t size) {
    lanec_status status = size > LANEC_PACKET_SIZE ? LANEC_INVALID_ARGUMENT : port_await(port);
    if (status != LANEC_OK)
        return status;
    LANEC_FOR_EACH_LANE(lane, size ? port->lanes : 0)
        memcpy(port_packet(port, lane), (const char *)packets + lane * size, size);
    server_count(port->server, LANEC_BYTES_TO_DEVICE, size * lanes_in(port->lanes));
    port_hand_back(port);
    return LANEC_OK;
}

lanec_status lanec_server_send_and_recv(lanec_server_port *port, void *packets, size_t size) {
    lanec_status status = lanec_server_send(port, packets, size);
    return status == LANEC_OK ? lanec_server_recv(port, packets, size) : status;
}

lanec_status lanec_server_recv_and_send(lanec_server_port *port, size_t size,
                                        void (*answer)(void *packet, void *user_data),
                                        void *user_data) {
    _Alignas(max_align_t) unsigned char packets[LANEC_MAX_LANES * LANEC_PACKET_SIZE];
    lanec_status status = lanec_server_recv(port, packets, size);
    if (status != LANEC_OK)
        return status;
    LANEC_FOR_EACH_LANE(lane, port->lanes)
        answer(packets + lane * size, user_data);
    return lanec_server_send(port, packets, size);
}

enum direction { TO_HOST, TO_DEVICE };

static size_t share_size(const lanec_server_port *port) {
    return LANEC_SLOT_SHARE(lanes_in(port->lanes));
}

static size_t longest(const lanec_server_port *port, const size_t *sizes) {
    size_t most = 0;
    LANEC_FOR_EACH_LANE(lane, port->lanes)
        most = sizes[lane] > most ? sizes[lane] : most;
    return most;
}

// Copies each lane's piece that starts at `offset`: the head is in its packet, the rest in its
// share of the stream slot.
static void copy_pieces(lanec_server_port *port, enum direction direction, void *const *data,
                        const size_t *sizes, size_t offset) {
    unsigned char *share = port->server->client.window + LANEC_STREAM_SLOT_OFFSET;
    size_t limit = offset ? share_size(port) : LANEC_STREAM_HEAD_SIZE;
    LANEC_FOR_EACH_LANE(lane, port->lanes) {
        unsigned char *shared =
            offset ? share : ((struct lanec_stream_head *)port_packet(port, lane))->bytes;
        share += limit;
        if (offset >= sizes[lane])
            continue;
        size_t size = sizes[lane] - offset < limit ? sizes[lane] - offset : limit;
        unsigned char *ours = (unsigned char *)data[lane] + offset;
        memcpy(direction == TO_HOST ? ours : shared, direction == TO_HOST ? shared : ours, size);
        server_count(port->server,
                     direction == TO_HOST ? LANEC_BYTES_TO_HOST : LANEC_BYTES_TO_DEVICE, size);
    }
}

// Moves all that follows the heads, a turn for each piece.
static lanec_status move_tails(lanec_server_port *port, enum direction direction, void *const *data,
                               const size_t *sizes) {
    lanec_status status = LANEC_OK;
    size_t end = longest(port, sizes);
    if (end <= LANEC_STREAM_HEAD_SIZE)
        return LANEC_OK;
    pthread_mutex_lock(&port->server->serving);
    for (size_t offset = LANEC_STREAM_HEAD_SIZE; offset < end; offset += share_size(port)) {
        status = await_packets(port);
        if (status != LANEC_OK)
            break;
        copy_pieces(port, direction, data, sizes, offset);
    }
    // The slot is free again only once the client has read the last piece.
    if (status == LANEC_OK && direction == TO_DEVICE)
        status = await_packets(port);
    pthread_mutex_unlock(&port->server->serving);
    return status;
}

lanec_status lanec_server_recv_n(lanec_server_port *port, void **data, size_t *sizes,
                                 size_t limit) {
    lanec_status status = await_packets(port);
    if (status != LANEC_OK)
        return status;
    LANEC_FOR_EACH_LANE(lane, port->lanes) {
        struct lanec_stream_head *head = (struct lanec_stream_head *)port_packet(port, lane);
        sizes[lane] = __atomic_load_n(&head->size, __ATOMIC_RELAXED);
    }
    if (longest(port, sizes) > limit)
        return LANEC_STREAM_TOO_LONG;
    LANEC_FOR_EACH_LANE(lane, port->lanes)
        if (!(data[lane] = malloc(sizes[lane] ? sizes[lane] : 1)))
            status = LANEC_OUT_OF_HOST_MEMORY;
    if (status == LANEC_OK) {
        copy_pieces(port, TO_HOST, data, sizes, 0);
        status = move_tails(port, TO_HOST, data, sizes);
    }
    if (status != LANEC_OK)
        LANEC_FOR_EACH_LANE(lane, port->lanes)
            free(data[lane]);
    return status;
}

lanec_status lanec_server_send_n(lanec_server_port *port, void *const *data, const size_t *sizes) {
    lanec_status status = port_await(port);
    if (status != LANEC_OK)
        return status;
    LANEC_FOR_EACH_LANE(lane, port->lanes)
        ((struct lanec_stream_head *)port_packet(port, lane))->size = sizes[lane];
    copy_pieces(port, TO_DEVICE, data, sizes, 0);
    port_hand_back(port);
    return move_tails(port, TO_DEVICE, data, sizes);
}
