// A program that writes over a port is stopped with a message.
// run: -- 0
// run: -- 8
// run: -- 16
// status: 139
// stderr: the program wrote over RPC port 0
#include <lanec/client.h>
#include <stdlib.h>

// The argument is the offset of the header field to spoil: outbox, lanes or ring position.
int main(int argc, char **argv) {
    uint64_t *header = (uint64_t *)lanec_client.ports;
    int field = argc > 1 ? atoi(argv[1]) / 8 : 0;
    header[1] = field == 1 ? 0 : 1;
    header[2] = field == 2 ? 0x5a5a5a5a5a5a5a58 : 0;
    lanec_release_fence(LANEC_SYSTEM); // the server sees those before the outbox
    lanec_store64(header, field == 0 ? 0x5a5a5a5a5a5a5a5a : LANEC_TURN, LANEC_SYSTEM);
    lanec_store8_(lanec_client.host->raised, 1);
    while (lanec_load32((uint32_t *)header + 1, LANEC_SYSTEM) != LANEC_TURN)
        lanec_pause(10000);
    return 0;
}
