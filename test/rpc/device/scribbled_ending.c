// A program that writes over the request that ends it is stopped with a message.
// status: 139
// stderr: the program wrote over the request that ends it
#include <lanec/client.h>

int main(void) {
    lanec_exchange32(&lanec_client.state->ending_claim, 1); // so that exit does not mend it
    lanec_store32(&lanec_client.host->ending.opcode, 0x5a5a5a5a, LANEC_SYSTEM);
    return 0;
}
