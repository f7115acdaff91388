// A "device" whose threads are host threads, for testing and timing the server with no GPU.
#ifndef TEST_RPC_HOST_HOST_DEVICE_H
#define TEST_RPC_HOST_HOST_DEVICE_H

#include <lanec/server.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void *host_allocate(void *context, size_t size) {
    (void)context;
    void *memory;
    return posix_memalign(&memory, 4096, size) == 0 ? memory : NULL;
}

static inline void host_free(void *context, void *memory) {
    (void)context;
    free(memory);
}

static inline bool host_copy(void *context, void *to, const void *from, size_t size) {
    (void)context;
    memcpy(to, from, size);
    return true;
}

static inline struct lanec_device host_device(void) {
    return (struct lanec_device){.lane_count = 1,
                                 .allocate_shared = host_allocate,
                                 .free_shared = host_free,
                                 .allocate_device = host_allocate,
                                 .free_device = host_free,
                                 .copy_to_device = host_copy,
                                 .copy_from_device = host_copy};
}

struct host_transfer {
    void *to;
    const void *from;
    size_t size;
};

static inline bool start_host_transfer(void *channels, uint32_t channel,
                                       enum lanec_copy_direction direction, void *to,
                                       const void *from, size_t size) {
    (void)direction;
    ((struct host_transfer *)channels)[channel] = (struct host_transfer){to, from, size};
    return true;
}

static inline bool finish_host_transfer(void *channels, uint32_t channel) {
    const struct host_transfer *transfer = (struct host_transfer *)channels + channel;
    return host_copy(NULL, transfer->to, transfer->from, transfer->size);
}

// It copies as late as it may. For one server at a time.
static inline struct lanec_copy_engine host_copy_engine(void) {
    static struct host_transfer channels[LANEC_COPY_CHANNELS];
    return (struct lanec_copy_engine){sizeof(struct lanec_copy_engine), channels,
                                      .start = start_host_transfer, .finish = finish_host_transfer};
}

static inline bool use_host_copy_engine(lanec_server *server) {
    struct lanec_copy_engine engine = host_copy_engine();
    return lanec_server_use_copy_engine(server, &engine) == LANEC_OK;
}

// A server that is already serving. To let the host build of libc use it, copy
// *lanec_server_client(server) to device_lanec_client.
static inline lanec_server *start_host_server(const struct lanec_server_options *options) {
    struct lanec_device device = host_device();
    lanec_server *server;
    lanec_status status = lanec_server_create(&device, options, &server);
    if (status == LANEC_OK)
        status = lanec_server_start(server);
    if (status != LANEC_OK) {
        fprintf(stderr, "cannot start a server: %s\n", lanec_status_text(status));
        exit(1);
    }
    return server;
}

#endif
