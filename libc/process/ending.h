// Choosing the one thread that ends the program, while the others stand aside.
#ifndef LIBC_PROCESS_ENDING_H
#define LIBC_PROCESS_ENDING_H

#include <lanec/gpu.h>

struct ending {
    lanec_lanes lanes;
    bool is_mine;
};

// The first thread to claim wins, and wins again if a handler brings it back.
static inline struct ending claim_ending(uint64_t *claim) {
    lanec_lanes lanes = lanec_active_lanes();
    uint64_t self = lanec_thread_index() + 1;
    uint64_t holder = lanec_compare_swap64(claim, 0, self);
    return (struct ending){lanes, holder == 0 || holder == self};
}

// Every lane that claimed comes here, the winner after it has told the host. The lanes meet first:
// in lockstep, losers that began to wait would keep the winner from running.
static inline _Noreturn void await_ending(struct ending ending) {
    lanec_sync_lanes(ending.lanes);
    // The host answered, so it carries on, and the kernel must be stopped.
    if (lanec_ballot(ending.lanes, ending.is_mine))
        __builtin_trap();
    for (uint32_t delay = 0;;)
        delay = lanec_back_off(delay);
}

extern uint64_t __lanec_exit_claim;

void __lanec_request_exit(int status);

// Sends the texts, a list that ends in NULL, to an abort service.
_Noreturn void __lanec_abort_with(uint16_t opcode, const char *const *texts, uint32_t line);

#endif
