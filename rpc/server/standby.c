// A user's port or call handler runs on the serving thread. If it stays there, this thread serves
// requests, the output and the ending meanwhile.
#include "rpc/server/server.h"

enum { LOOK_EVERY = 10 * MILLISECOND };

static void stand_in(lanec_server *server, uint64_t step) {
    uint64_t quiet_since = steady_nanoseconds();
    while (server->standby.handler_steps == step) {
        if (serve_requests_only(server))
            quiet_since = steady_nanoseconds();
        else
            wait_politely(server, steady_nanoseconds() - quiet_since);
    }
}

static void *stand_by(void *argument) {
    lanec_server *server = argument;
    sleep_precisely();
    while (!server->standby.is_closing) {
        uint64_t step = server->standby.handler_steps;
        nanosleep(&(struct timespec){.tv_nsec = LOOK_EVERY}, NULL);
        if (step % 2)
            stand_in(server, step);
    }
    return NULL;
}

bool standby_start(lanec_server *server) {
    struct standby *standby = &server->standby;
    if (!standby->has_thread)
        standby->has_thread = start_quiet_thread(&standby->thread, stand_by, server);
    return standby->has_thread;
}

void standby_stop(lanec_server *server) {
    server->standby.is_closing = true;
    if (server->standby.has_thread)
        pthread_join(server->standby.thread, NULL);
}
