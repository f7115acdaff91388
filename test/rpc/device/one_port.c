// A grid far larger than the device can hold at once finishes with a single port.
// plugin: rpc_handlers
// run: --blocks 4000 --threads 2 --ports 1
#include "test/rpc/exercises.h"

static uint64_t finished;

int main(void) {
    exercise_increment(&lanec_client, lanec_thread_index());
    lanec_fetch_add64(&finished, 1);
    return 0;
}

__attribute__((destructor)) static void all_finished(void) {
    assert(finished == 8000);
}
