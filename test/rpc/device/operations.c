// Every port operation works from any set of lanes, and with more warps than ports.
// plugin: rpc_handlers
// seeds: 5
// run: --threads 1
// run: --threads 32
// run: --threads 33
// run: --threads 1024
// run: --blocks 2 --threads 64 -- odd
// run: --blocks 3 --threads 128 --ports 2
#include "test/rpc/exercises.h"

static uint64_t deposited;

int main(int argc, char **argv) {
    (void)argv;
    uint64_t id = lanec_thread_index();
    bool odd_lanes_only = argc > 1;
    if (odd_lanes_only && id % 2 == 0)
        return 0;
    exercise_increment(&lanec_client, id);
    exercise_deposit(&lanec_client, id + 1);
    lanec_fetch_add64(&deposited, id + 1);
    exercise_mixed(&lanec_client, id);
    exercise_calls(&lanec_client, id);
    return 0;
}

__attribute__((destructor)) static void every_deposit_arrived(void) {
    assert(deposited > 0);
    await_balance(&lanec_client, deposited);
}
