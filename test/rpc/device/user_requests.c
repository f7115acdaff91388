// Users' handlers move bulk data, block, or answer later, and libc is served meanwhile.
// plugin: rpc_handlers
// seeds: 2
// run: --blocks 21 --threads 3 --ports 1
// run: --blocks 3 --threads 40 --no-copy-engine
// stderr: the handler for opcode 0x8006 does not answer lanec_request
// stderr: the handler for opcode 0x8009 answers only lanec_request
#include "test/rpc/exercises.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static uint32_t arrived;

static void refuses_what_it_cannot_carry(void) {
    int64_t word = 0;
    assert(lanec_request(&lanec_client, TEST_NEGATE, &word, 8, &word, 8) == LANEC_NO_HANDLER);
    assert(!lanec_call(&lanec_client, TEST_ROTATE, &word, 8, &word, 8));
    assert(lanec_request(&lanec_client, TEST_ROTATE, &word, LANEC_REQUEST_LIMIT + 1, NULL, 0) ==
           LANEC_TOO_LARGE);
}

static void work_and_let_them_go(uint32_t waiters) {
    for (uint32_t delay = 0; lanec_load32(&arrived, LANEC_DEVICE) < waiters;)
        delay = lanec_back_off(delay);
    usleep(20000);
    assert(puts("still served") >= 0 && fflush(stdout) == 0);
    assert(open(GATE_FILE, O_WRONLY | O_CREAT, 0600) >= 0);
    refuses_what_it_cannot_carry();
}

int main(void) {
    uint64_t id = lanec_thread_index();
    size_t size = id == 1 ? (2 << 20) + 5 : id % 16 == 2 ? 20000 + id : id * 3;
    unsigned char *buffer = malloc(2 * size + 16);
    exercise_rotation(&lanec_client, id, buffer + id % 8, size);
    free(buffer);

    uint32_t waiters = (uint32_t)lanec_thread_count() - lanec_block_size();
    if (id == waiters) {
        work_and_let_them_go(waiters);
    } else if (id < waiters) {
        lanec_sync_block();
        lanec_fetch_add32(&arrived, 1);
        uint64_t echo = 0;
        uint16_t opcode = id % 2 ? TEST_BLOCK_AT_GATE : TEST_ANSWER_AT_GATE;
        assert(lanec_request(&lanec_client, opcode, &id, sizeof id, &echo, sizeof echo) ==
               GATE_RESULT);
        assert(echo == id);
    }
    return 0;
}
