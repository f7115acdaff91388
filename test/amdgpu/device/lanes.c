// Each way in which AMD's lanes read each other's registers.
// targets: gfx942 gfx1100
// run: --threads 64
#include <assert.h>
#include <lanec/gpu.h>

enum { KEPT = -1, ALL = 15 };
enum { QUAD_REVERSE = 0x1b, ROW_SHL = 0x100, ROW_SHR = 0x110, ROW_ROR = 0x120, MIRROR = 0x140 };

static int of_lane(int lane) {
    return 1000 + lane;
}

#define DPP(control, rows, banks, zero)                                                            \
    __builtin_amdgcn_update_dpp(KEPT, of_lane(lane), control, rows, banks, zero)

static void check_rows(int lane) {
    int row = lane & ~15, column = lane % 16;
    assert(DPP(QUAD_REVERSE, ALL, ALL, false) == of_lane(lane ^ 3));
    assert(DPP(ROW_SHL + 3, ALL, ALL, false) == (column < 13 ? of_lane(lane + 3) : KEPT));
    assert(DPP(ROW_SHR + 2, ALL, ALL, true) == (column >= 2 ? of_lane(lane - 2) : 0));
    assert(DPP(ROW_ROR + 5, ALL, ALL, false) == of_lane(row + (column + 11) % 16));
    assert(DPP(MIRROR + 1, ALL, ALL, false) == of_lane(lane ^ 7));
    assert(DPP(MIRROR, 2, 4, false) == (row == 16 && column / 4 == 2 ? of_lane(lane ^ 15) : KEPT));
}

static void check_permutations(int lane, int lanes) {
    int next = (lane + 1) % lanes, previous = (lane + lanes - 1) % lanes;
    assert(__builtin_amdgcn_ds_bpermute(4 * next, of_lane(lane)) == of_lane(next));
    assert(__builtin_amdgcn_ds_permute(4 * next, of_lane(lane)) == of_lane(previous));
    assert(__builtin_amdgcn_ds_swizzle(of_lane(lane), 0x8000 | QUAD_REVERSE) == of_lane(lane ^ 3));
    assert(__builtin_amdgcn_ds_swizzle(of_lane(lane), 9 << 10 | 31) == of_lane(lane ^ 9));
    assert(__builtin_amdgcn_readlane(of_lane(lane), 17) == of_lane(17));
    if (lane >= 5)
        assert(lanec_broadcast(lanec_active_lanes(), (uint32_t)lane) == 5);
}

#ifdef __gfx942__
static void check_own_patterns(int lane) {
    assert(DPP(0x130, ALL, ALL, false) == (lane < 63 ? of_lane(lane + 1) : KEPT)); // wave_shl
    assert(DPP(0x13c, ALL, ALL, false) == of_lane((lane + 63) % 64));              // wave_ror
    assert(DPP(0x142, 0xa, ALL, false) == (lane & 16 ? of_lane((lane & ~15) - 1) : KEPT));
    assert(DPP(0x143, 0xc, ALL, false) == (lane >= 32 ? of_lane(31) : KEPT));
}
#elif defined(__gfx1100__)
static void check_own_patterns(int lane) {
    unsigned mine = (unsigned)of_lane(lane);
    assert(DPP(0x150 + 6, ALL, ALL, false) == of_lane((lane & ~15) + 6)); // row_share
    assert(DPP(0x160 + 6, ALL, ALL, false) == of_lane(lane ^ 6));         // row_xmask
    assert((int)__builtin_amdgcn_mov_dpp8(mine, 001234567) == of_lane(lane ^ 7));
    assert((int)__builtin_amdgcn_permlane16(0, mine, 0x89abcdef, 0x01234567, false, false) ==
           of_lane(lane ^ 15));
    assert((int)__builtin_amdgcn_permlanex16(0, mine, 0x76543210, 0xfedcba98, false, false) ==
           of_lane(lane ^ 16));
}
#else
#define check_own_patterns(lane)
#endif

int main(void) {
    int lane = (int)lanec_lane_index();
    check_rows(lane);
    check_own_patterns(lane);
    check_permutations(lane, (int)lanec_lane_count());
}
