#include "loader/sizes.h"

#include "loader/failure.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
    STACK_ALIGNMENT = 16,
    GRID_STACKS = 512 * MIB,     // shared out among the threads, so small grids get deep stacks
    LARGE_GRID_STACK = 32 * KIB, // but each gets this much, if memory allows
    MOST_PORTS = 65536,
};

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

struct size_text size_text(uint64_t bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    int unit = 0;
    while (unit < 6 && bytes >> 10 * (unit + 1))
        unit++;
    struct size_text size;
    snprintf(size.text, sizeof size.text, "%.5g %s", (double)bytes / (double)(1ull << 10 * unit),
             units[unit]);
    return size;
}

static bool check_sides(const char *what, const uint32_t *sides, const uint32_t *largest) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (sides[axis] > largest[axis])
            return fail("too many %s: --%s-%c is %u, and the device allows %u", what, what,
                        "xyz"[axis], sides[axis], largest[axis]);
    return true;
}

bool check_grid(const struct grid *grid, const struct device_info *device) {
    if (volume(grid->threads) > device->most_threads)
        return fail("too many threads: a block holds at most %u; use --blocks for more",
                    device->most_threads);
    return check_sides("threads", grid->threads, device->largest.threads) &&
           check_sides("blocks", grid->blocks, device->largest.blocks);
}

// Room for recursion and calls by pointer, on top of the frames that the compiler counted.
static uint64_t default_stack(const struct grid *grid, const struct load_info *loaded) {
    uint64_t threads = saturating_product(volume(grid->blocks), volume(grid->threads));
    uint64_t wanted = larger(GRID_STACKS / threads, LARGE_GRID_STACK);
    // One block is likely a serial program, which needs depth more than it needs heap.
    uint64_t share = loaded->free_memory / (volume(grid->blocks) == 1 ? 2 : 4);
    uint64_t affordable = share / loaded->stack_holders;
    uint64_t stack = loaded->least_stack + larger(smaller(wanted, affordable), KIB);
    return smaller(stack, loaded->most_stack) / KIB * KIB;
}

static bool choose_stack(const struct options *options, const struct load_info *loaded,
                         uint64_t *stack) {
    if (loaded->least_stack > loaded->most_stack)
        return fail("the program's local variables need %s a thread, and the device allows %s",
                    size_text(loaded->least_stack).text, size_text(loaded->most_stack).text);
    *stack = options->stack;
    if (*stack == DEFAULT_SIZE)
        *stack = default_stack(&options->grid, loaded);
    if (*stack > loaded->most_stack)
        return fail("--stack is too large: the device allows %" PRIu64 " bytes a thread",
                    loaded->most_stack);
    *stack = larger(*stack, loaded->least_stack);
    *stack = (*stack + STACK_ALIGNMENT - 1) / STACK_ALIGNMENT * STACK_ALIGNMENT;
    return true;
}

// The default leaves a quarter to the driver and to other programs.
static bool choose_heap(const struct options *options, const struct load_info *loaded,
                        struct sizes *sizes) {
    uint64_t free_memory = loaded->free_memory;
    uint64_t stacks = smaller(sizes->stack * loaded->stack_holders, free_memory);
    sizes->heap = options->heap;
    if (sizes->heap == DEFAULT_SIZE)
        sizes->heap = (free_memory - stacks) / 4 * 3 / MIB * MIB;
    return sizes->heap <= free_memory ||
           fail("--heap is too large: the device has %s free", size_text(free_memory).text);
}

static bool choose_ports(const struct options *options, const struct device_info *device,
                         uint32_t lanes, uint32_t *ports) {
    *ports = options->ports;
    if (*ports == DEFAULT_PORTS)
        *ports = resident_warps(&options->grid, lanes,
                                (uint32_t)smaller(device->resident_warps, MOST_PORTS));
    return *ports <= MOST_PORTS || fail("--ports is too large: at most %d", MOST_PORTS);
}

bool choose_sizes(const struct options *options, const struct device_info *device,
                  const struct load_info *loaded, struct sizes *sizes) {
    if (volume(options->grid.threads) > loaded->most_threads)
        return fail("too many threads: this image's registers allow %u in a block; use --blocks "
                    "for more",
                    loaded->most_threads);
    return choose_stack(options, loaded, &sizes->stack) && choose_heap(options, loaded, sizes) &&
           choose_ports(options, device, loaded->lanes, &sizes->ports);
}
