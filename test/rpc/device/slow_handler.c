// A call handler that blocks the serving thread stops neither libc nor the ending.
// plugin: rpc_handlers
// run: --blocks 2
// run: --blocks 2 -- never
// status: 9
#include "test/rpc/exercises.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    (void)argv;
    if (lanec_block_index() == 0)
        return lanec_call(&lanec_client, TEST_CALL_AT_GATE, NULL, 0, NULL, 0) ? 9 : 1;
    while (access(AT_GATE_FILE, F_OK) != 0)
        usleep(1000);
    assert(puts("still served") >= 0 && fflush(stdout) == 0);
    if (argc > 1)
        exit(9);
    return open(GATE_FILE, O_WRONLY | O_CREAT, 0600) < 0;
}
