// The loader's choices for real GPUs, from their published figures.
#include "loader/failure.h"
#include "loader/sizes.h"
#include "test/tap.h"

#include <string.h>

#define KIB 1024ull
#define GIB (KIB * KIB * KIB)

struct gpu {
    struct device_info info;
    struct load_info loaded;
};

static struct gpu nvidia(uint64_t gib, uint32_t processors, uint32_t threads_each) {
    return (struct gpu){{.resident_warps = processors * threads_each / 32},
                        {.lanes = 32,
                         .most_threads = 1024,
                         .free_memory = gib * GIB,
                         .stack_holders = processors * threads_each,
                         .most_stack = 508 * KIB}};
}

static bool choose(struct gpu gpu, uint32_t blocks, uint32_t threads, struct sizes *sizes) {
    struct options options = {
        .grid = {{blocks, 1, 1}, {threads, 1, 1}}, .heap = DEFAULT_SIZE, .stack = DEFAULT_SIZE};
    return choose_sizes(&options, &gpu.info, &gpu.loaded, sizes);
}

static bool fits(struct gpu gpu, uint32_t blocks, uint32_t threads, uint64_t least_stack) {
    struct sizes sizes;
    return choose(gpu, blocks, threads, &sizes) && sizes.stack >= least_stack &&
           sizes.stack <= gpu.loaded.most_stack && sizes.heap > GIB &&
           sizes.stack * gpu.loaded.stack_holders + sizes.heap < gpu.loaded.free_memory;
}

static uint32_t ports(struct gpu gpu, uint32_t blocks, uint32_t threads) {
    struct sizes sizes;
    return choose(gpu, blocks, threads, &sizes) ? sizes.ports : 0;
}

static bool runs(enum image_kind kind, const char *built_for, const char *present) {
    struct image image = {.kind = kind};
    struct device_info info = {};
    strcpy(image.gpu, built_for);
    strcpy(info.gpu, present);
    return cuda_backend.runs(&info, &image);
}

int main(void) {
    struct gpu h100 = nvidia(79, 132, 2048), gtx1650 = nvidia(4, 14, 1024);
    tap_check(fits(h100, 1, 1, 128 * KIB), "one thread on an H100 gets a deep stack");
    tap_check(fits(h100, 100000, 256, 32 * KIB), "a full H100 has room for stacks and heap");
    tap_check(fits(gtx1650, 1, 1, 128 * KIB) && fits(gtx1650, 1000, 256, 32 * KIB),
              "so has a 4 GiB card");
    tap_check(ports(h100, 1, 1) == 1 && ports(h100, 3, 33) == 6, "no more ports than warps");
    tap_check(ports(h100, UINT32_MAX, 1024) == 132 * 64, "a port for each resident warp");

    struct sizes sizes;
    h100.loaded.least_stack = 100 * KIB;
    tap_check(fits(h100, 1, 1, 228 * KIB), "known frames come on top");
    h100.loaded.least_stack = 600 * KIB;
    tap_check(!choose(h100, 1, 1, &sizes) && strstr(failure(), "need 600 KiB"),
              "frames beyond the device's limit are refused");
    gtx1650.loaded.most_threads = 512;
    tap_check(!choose(gtx1650, 1, 513, &sizes) && strstr(failure(), "registers allow 512"),
              "a block that needs too many registers is refused");

    tap_check(runs(IMAGE_PTX, "sm_75", "sm_120") && !runs(IMAGE_PTX, "sm_75", "sm_70"),
              "PTX runs on later GPUs only");
    tap_check(runs(IMAGE_CUBIN, "sm_80", "sm_86") && !runs(IMAGE_CUBIN, "sm_86", "sm_80") &&
                  !runs(IMAGE_CUBIN, "sm_80", "sm_90"),
              "a cubin runs within its major version");
    return tap_finish();
}
