// A kernel that needs all that a dispatch sets up: explicit and implicit arguments, block and
// thread indices, LDS, a dynamic stack, aligned and relocated data, and a fair number of registers.
#include "test/amdgpu/survey.h"

#include <lanec/gpu.h>

enum { ALIGNMENT = 1 << 18 };

static uint32_t count_down(uint32_t depth);
static uint32_t (*volatile indirect)(uint32_t) = count_down;

static _Alignas(ALIGNMENT) uint32_t zero;
static uint32_t *volatile zero_address = &zero;

static uint32_t count_down(uint32_t depth) {
    return depth ? indirect(depth - 1) + 1 : *zero_address + (uintptr_t)zero_address % ALIGNMENT;
}

LANEC_KERNEL void survey(uint8_t depth, uint32_t *results, uint16_t width, uint16_t height) {
    static LANEC_SHARED volatile uint32_t staged[64];
    const uint16_t *implicit = (const uint16_t *)__builtin_amdgcn_implicitarg_ptr();
    const uint16_t *group_size = implicit + 6;
    uint32_t x = lanec_block_id(LANEC_X) * group_size[0] + lanec_thread_id(LANEC_X);
    uint32_t y = lanec_block_id(LANEC_Y) * group_size[1] + lanec_thread_id(LANEC_Y);
    uint32_t z = lanec_block_id(LANEC_Z) * group_size[2] + lanec_thread_id(LANEC_Z);
    uint32_t place = x % 8 + y % 4 * 8 + z % 2 * 32;
    staged[place] = survey_result(x, y, z, indirect(depth), implicit[0]);
    results[(z * height + y) * width + x] = staged[place];
}

// Runs until the host sets the flag.
LANEC_KERNEL void await_flag(uint32_t *flag) {
    while (!lanec_load32(flag, LANEC_SYSTEM))
        lanec_pause(1000);
}
