// An assertion is reported while the only port and every slot are taken.
// seeds: 10
// run: --ports 1
// status: 134
// stderr: main: assertion failed: !"a message that is long enough to arrive in many pieces"
#include <assert.h>
#include <lanec/client.h>

int main(void) {
    struct lanec_port port;
    lanec_port_open(&port, &lanec_client, lanec_active_lanes(), LANEC_USER_OPCODE);
    lanec_fetch_or32(&lanec_client.state->slot_locks, UINT32_MAX);
    assert(!"a message that is long enough to arrive in many pieces");
}
