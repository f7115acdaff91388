// The device's client code, run on host threads. It is built with ThreadSanitizer.
#include "test/rpc/exercises.h"
#include "test/rpc/host/host_device.h"
#include "test/tap.h"

#include <pthread.h>

enum { THREADS = 6, ROUNDS = 50, LONGEST = 1 << 20 };

struct caller {
    pthread_t thread;
    const struct lanec_client *client;
    uint64_t id;
};

static void *call(void *argument) {
    const struct caller *caller = argument;
    unsigned char *buffer = malloc(LONGEST);
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t id = caller->id * ROUNDS + round;
        exercise_increment(caller->client, id);
        exercise_deposit(caller->client, 1);
        exercise_mixed(caller->client, id);
        exercise_calls(caller->client, id);
        exercise_rotation(caller->client, id, buffer + id % 8, round % 10 ? id : 70000);
        exercise_streams(caller->client, id, buffer, round ? id * 19 % 131 : LONGEST >> caller->id);
    }
    free(buffer);
    return NULL;
}

// The exercises assert their answers; the count shows that they really went through the server.
static bool passes_with_ports(uint32_t port_count) {
    struct lanec_server_options options = lanec_server_default_options();
    options.port_count = port_count;
    lanec_server *server = start_host_server(&options);
    bool registered = lanec_plugin_register(server) == LANEC_OK;
    struct caller callers[THREADS];
    for (uint64_t i = 0; i < THREADS; i++) {
        callers[i] = (struct caller){.client = lanec_server_client(server), .id = i};
        pthread_create(&callers[i].thread, NULL, call, &callers[i]);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(callers[i].thread, NULL);
    await_balance(lanec_server_client(server), THREADS * ROUNDS);
    bool counted = lanec_server_counter(server, LANEC_ROUND_TRIPS) >= THREADS * ROUNDS * 14;
    lanec_server_destroy(server);
    return registered && counted;
}

int main(void) {
    tap_check(passes_with_ports(1), "six host threads share one port");
    tap_check(passes_with_ports(2), "six host threads share two ports");
    tap_check(passes_with_ports(70), "six host threads have ports to spare");
    return tap_finish();
}
