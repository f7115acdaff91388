// For gfx942. One side of a branch spills a value of each lane's, and the other the whole wave's.
#include <lanec/gpu.h>

#define TEN(n) #n "0", #n "1", #n "2", #n "3", #n "4", #n "5", #n "6", #n "7", #n "8", #n "9"
#define ALL_BUT_THIRTIES(n)                                                                        \
    TEN(n), TEN(n##1), TEN(n##2), TEN(n##4), TEN(n##5), TEN(n##6), TEN(n##7), TEN(n##8), TEN(n##9)
#define OVERWRITE_SCALARS()                                                                        \
    __asm__ volatile("s_nop 0" ::                                                                  \
                         : ALL_BUT_THIRTIES(s), "s34", "s35", "s36", "s37", "s38", "s39", "vcc")

// Nothing calls it last, so it saves no register for its caller.
__attribute__((noinline, not_tail_called)) static void overwrite_vectors(void) {
    __asm__ volatile("s_nop 0" ::
                         : ALL_BUT_THIRTIES(v), TEN(v3), TEN(v10), TEN(v11), "v120", "v121", "v122",
                           "v123", "v124", "v125", "v126", "v127");
}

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

int main(void) {
    int lane = (int)lanec_thread_index();
    return by_side(lane) != (lane % 2 ? 3 * lane : 8);
}
