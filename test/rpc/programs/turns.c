// For turns_test.sh, which defines GUARD and JUMP. It runs on the host, with stand-ins that give a
// turn to another lane first, and then one to this lane.
#include "libc/internal/lock.h"
#include "libc/internal/ring.h"

#ifndef GUARD
#define GUARD WITH_LOCK(&lock)
#define JUMP
#endif

uint32_t lock;
struct ring_writer writer;
bool __lanec_is_alone(void) {
    return false;
}
static int turns_given;

void __lanec_lock_take_turn(struct lock_turns *turns) {
    turns->has_turn = ++turns_given == 2;
    turns->waiting = !turns->has_turn;
}

void __lanec_lock_end_turn(struct lock_turns *turns) {
    (void)turns;
}

void __lanec_ring_reserve(struct ring_writer *ring, lanec_lanes lanes, enum ring_stream stream,
                          size_t size) {
    (void)ring, (void)lanes, (void)stream, (void)size;
}

bool __lanec_ring_next_turn(struct ring_writer *ring) {
    ring->has_turn = ++turns_given == 2;
    return turns_given <= 2;
}

int main(void) {
    int guarded = 0, otherwise = 0;
    for (int round = 0; round < 2; round++) {
        if (round == 0)
            GUARD {
                guarded++;
                JUMP;
            }
        else
            otherwise++;
    }
    goto end;
end:
    return guarded != 1 || otherwise != 1;
}
