// For gfx942: scalar registers that are spilled in a branch, or with an argument in a loop.
#include <lanec/gpu.h>

#define TEN(n) #n "0", #n "1", #n "2", #n "3", #n "4", #n "5", #n "6", #n "7", #n "8", #n "9"
#define ALL_BUT_THIRTIES(n)                                                                        \
    TEN(n), TEN(n##1), TEN(n##2), TEN(n##4), TEN(n##5), TEN(n##6), TEN(n##7), TEN(n##8), TEN(n##9)
#define OVERWRITE_SCALARS()                                                                        \
    __asm__ volatile("s_nop 0" ::                                                                  \
                         : ALL_BUT_THIRTIES(s), "s34", "s35", "s36", "s37", "s38", "s39", "vcc")

// Nothing calls it last, so it saves no register for its caller.
__attribute__((noinline, not_tail_called)) static void overwrite_vectors(void) {
    __asm__ volatile("v_mov_b32 v127, 0" ::
                         : ALL_BUT_THIRTIES(v), TEN(v3), TEN(v10), TEN(v11), "v120", "v121", "v122",
                           "v123", "v124", "v125", "v126", "v127");
}

// One side spills a value of each lane's, and the other the whole wave's.
__attribute__((noinline, not_tail_called)) static int by_side(int lane) {
    int result;
    if (lane % 2) {
        result = 3 * lane;
        overwrite_vectors();
    } else {
        int shared = __builtin_amdgcn_readfirstlane(lane);
        OVERWRITE_SCALARS();
        overwrite_vectors();
        OVERWRITE_SCALARS();
        __asm__ volatile("s_nop 0" ::"s"(shared));
        result = 8;
    }
    overwrite_vectors();
    return result;
}

// Nothing is spilled before the loop, and one value lasts from a round to the next.
__attribute__((noinline, not_tail_called)) static int by_round(volatile int *round) {
    int last, sum = 0;
    do {
        int now = __builtin_amdgcn_readfirstlane(*round);
        OVERWRITE_SCALARS();
        if (now)
            __asm__ volatile("v_add_u32 %0, %1, %0" : "+v"(sum) : "s"(last));
        last = __builtin_amdgcn_readfirstlane(++*round);
        OVERWRITE_SCALARS();
        overwrite_vectors();
    } while (__builtin_amdgcn_readfirstlane(*round) < 4);
    return sum;
}

int main(int argc, char **argv) {
    (void)argv;
    volatile int round = 0;
    if (argc > 1)
        return by_round(&round) != 1 + 2 + 3;
    int lane = (int)lanec_thread_index();
    return by_side(lane) != (lane % 2 ? 3 * lane : 8);
}
