// Runs a program that was built against the host build of libc, with a real server behind it.
#include "test/rpc/host/host_device.h"
#include <sched.h>

extern struct lanec_client device_lanec_client;
void device___lanec_set_alone(bool is_alone);
int device_main(int argc, char **argv);
int device_fflush(void *stream);

static lanec_server *server;

// Replaces what the client calls while it waits, which keeps a million calls quick under any load.
int sched_yield(void) {
    lanec_server_poll(server);
    return 0;
}

int main(int argc, char **argv) {
    struct lanec_device device = host_device();
    if (lanec_server_create(&device, NULL, &server) != LANEC_OK)
        return 1;
    device_lanec_client = *lanec_server_client(server);
    device___lanec_set_alone(true);
    int status = device_main(argc, argv);
    status |= device_fflush(NULL) != 0;
    lanec_server_destroy(server);
    return status;
}
