// A program that writes over the output ring is stopped with a message.
// status: 139
// stderr: the program wrote over the output ring
#include <lanec/client.h>

int main(void) {
    lanec_store64(lanec_client.ring, 0x5a5a5a5a5a5a5a5a, LANEC_SYSTEM);
    // The exit request must wait for this "record", so the server is sure to look at it.
    lanec_fetch_add64(&lanec_client.state->ring_reserved, 16);
    return 0;
}
