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
    LEAST_ROOM_TO_GROW = 2 * KIB,
    RESIDENT_ROOM_TO_GROW = 32 * KIB, // a resident grid rather has fewer blocks than less
    LEAST_DEFAULT_HEAP = 64 * MIB,
    SPARE_MEMORY = 32 * MIB,    // for the server, main's arguments and the driver's rounding
    CONTEXT_MEMORY = 512 * MIB, // about what a driver takes for each process
    MOST_PORTS = 65536,
};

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

bool check_registers(const struct grid *grid, const struct load_info *loaded) {
    return volume(grid->threads) <= loaded->most_threads ||
           fail("too many threads: this image's registers allow %u in a block; use --blocks "
                "for more",
                loaded->most_threads);
}

static uint64_t minus(uint64_t a, uint64_t b) {
    return a - smaller(a, b);
}

static struct stack_cost cost_of(const struct demands *demands, uint64_t stack) {
    return demands->loaded->cost_of_stack(demands->grid, stack);
}

static uint64_t usable_memory(const struct demands *demands) {
    return minus(demands->loaded->free_memory, SPARE_MEMORY);
}

// A part of the whole card, since what is free depends on which rank came first.
void share_memory(const struct device_info *device, struct load_info *loaded) {
    if (!device->other_ranks)
        return;
    uint64_t share = device->memory / (device->other_ranks + 1);
    loaded->left_to_others = minus(loaded->free_memory, share - smaller(CONTEXT_MEMORY, share / 4));
}

// What the defaults may share out. On an APU, the other half stays with the host's programs.
static uint64_t default_memory(const struct demands *demands) {
    uint64_t memory = minus(usable_memory(demands), demands->loaded->left_to_others);
    if (demands->loaded->uses_host_memory)
        return memory / 2;
    return demands->device->drives_display ? memory - memory / DISPLAY_SHARE : memory;
}

static uint64_t least_heap(const struct demands *demands) {
    if (demands->options->heap != DEFAULT_SIZE)
        return demands->options->heap;
    return demands->needs->flags & LANEC_IMAGE_USES_HEAP ? LEAST_DEFAULT_HEAP : 0;
}

static uint64_t counted_stack(const struct demands *demands) {
    return larger(demands->needs->counted_stack, demands->loaded->least_stack);
}

enum occupancy { ANY_OCCUPANCY, FULL_OCCUPANCY };

// In whole KiB.
static uint64_t largest_stack(const struct demands *demands, uint64_t memory,
                              enum occupancy occupancy) {
    memory = smaller(memory, demands->loaded->most_for_stacks);
    uint64_t stack = demands->loaded->most_stack / KIB * KIB;
    for (; stack; stack -= KIB) {
        struct stack_cost cost = cost_of(demands, stack);
        if ((occupancy == FULL_OCCUPANCY ? cost.full : cost.least) <= memory)
            break;
    }
    return stack;
}

// For recursion and allocations at run time, on top of the counted frames.
static uint64_t room_to_grow(const struct demands *demands) {
    const struct grid *grid = demands->grid;
    uint64_t threads = saturating_product(volume(grid->blocks), volume(grid->threads));
    // main's stack is that of every worker, but some drivers pay for all of those anyway.
    bool is_serial = volume(grid->blocks) == 1;
    if (demands->needs->mode == LANEC_MODE_WORKERS)
        threads = 1, is_serial = true;
    uint64_t wanted = larger(GRID_STACKS / threads, LARGE_GRID_STACK);
    uint64_t counted = counted_stack(demands), frames = cost_of(demands, counted).full;
    // One block is likely a serial program, which needs depth more than it needs heap.
    uint64_t share =
        minus(default_memory(demands), frames + least_heap(demands)) / (is_serial ? 2 : 4);
    return smaller(wanted, minus(largest_stack(demands, frames + share, FULL_OCCUPANCY), counted));
}

static uint64_t default_stack(const struct demands *demands, unsigned halvings, uint64_t largest) {
    uint64_t counted = counted_stack(demands);
    if (!(demands->needs->flags & LANEC_IMAGE_STACK_GROWS) || demands->loaded->stack_is_fixed)
        return counted;
    uint64_t room = larger(room_to_grow(demands) >> halvings, LEAST_ROOM_TO_GROW);
    return smaller(counted + room, largest) / KIB * KIB;
}

static uint64_t aligned_stack(uint64_t stack) {
    return (stack + STACK_ALIGNMENT - 1) / STACK_ALIGNMENT * STACK_ALIGNMENT;
}

bool all_stacks_fit(const struct demands *demands) {
    uint64_t stack = counted_stack(demands);
    if (demands->options->stack != DEFAULT_SIZE)
        stack = larger(stack, demands->options->stack);
    else if (demands->needs->flags & LANEC_IMAGE_STACK_GROWS)
        stack += RESIDENT_ROOM_TO_GROW;
    stack = aligned_stack(smaller(stack, demands->loaded->most_stack));
    uint64_t cost = cost_of(demands, stack).full;
    return cost == demands->loaded->cost_of_stack(&ONE_THREAD, stack).full ||
           cost <= smaller(minus(default_memory(demands), least_heap(demands)) / 2,
                           demands->loaded->most_for_stacks);
}

static bool stack_fits(const struct demands *demands, uint64_t stack) {
    return stack <= demands->loaded->most_stack &&
           cost_of(demands, aligned_stack(stack)).least <=
               smaller(usable_memory(demands), demands->loaded->most_for_stacks);
}

// The stack that the run cannot do without must fit, and then the heap that the user asked for.
static bool check_demands(const struct demands *demands, uint64_t largest) {
    const struct options *options = demands->options;
    uint64_t stack = counted_stack(demands), usable = usable_memory(demands);
    if (!stack_fits(demands, stack))
        return fail("the program's local variables need %s a thread, and the device allows %s; "
                    "make large ones static, or move them to the heap",
                    size_text(stack).text,
                    size_text(largest_stack(demands, usable, ANY_OCCUPANCY)).text);
    if (options->stack != DEFAULT_SIZE && !stack_fits(demands, options->stack))
        return fail("--stack is too large: the device allows %" PRIu64 " bytes a thread", largest);
    if (options->stack != DEFAULT_SIZE)
        stack = larger(stack, options->stack);
    uint64_t most_heap = usable - cost_of(demands, aligned_stack(stack)).least;
    return options->heap == DEFAULT_SIZE || options->heap <= most_heap ||
           fail("--heap is too large: beside the stacks, the %s has %" PRIu64 "M free",
                demands->loaded->uses_host_memory ? "host" : "device", most_heap / MIB);
}

static void choose_stack(const struct demands *demands, unsigned halvings, struct sizes *sizes) {
    uint64_t stack = demands->options->stack;
    if (stack == DEFAULT_SIZE)
        stack = default_stack(demands, halvings, sizes->largest_stack);
    sizes->stack = aligned_stack(larger(stack, counted_stack(demands)));
    struct stack_cost cost = cost_of(demands, sizes->stack);
    if (demands->grid->is_resident)
        cost.least = cost.full;
    uint64_t memory = minus(usable_memory(demands), least_heap(demands)) >> halvings;
    sizes->all_stacks =
        larger(cost.least, smaller(cost.full, smaller(memory, demands->loaded->most_for_stacks)));
}

// The default leaves a quarter to the driver and to other programs.
static uint64_t choose_heap(const struct demands *demands, unsigned halvings, uint64_t stacks) {
    if (demands->options->heap != DEFAULT_SIZE || !least_heap(demands))
        return least_heap(demands);
    uint64_t share = minus(default_memory(demands), stacks) / 4 * 3 >> halvings;
    uint64_t least = smaller(least_heap(demands), minus(usable_memory(demands), stacks));
    return larger(share, least) / MIB * MIB;
}

static bool choose_ports(const struct demands *demands, uint32_t *ports) {
    *ports = demands->options->ports;
    if (*ports == DEFAULT_PORTS)
        *ports = resident_warps(demands->grid, demands->loaded->lanes,
                                (uint32_t)smaller(demands->device->resident_warps, MOST_PORTS));
    return *ports <= MOST_PORTS || fail("--ports is too large: at most %d", MOST_PORTS);
}

// They may take a third, so that the stacks and the heap have room too.
bool choose_instances(const struct demands *demands, uint32_t *at_once) {
    uint64_t each = larger(demands->needs->instance_bytes, 1);
    uint64_t memory = minus(default_memory(demands), least_heap(demands));
    *at_once = (uint32_t)smaller(demands->instances, larger(memory / 3 / each, 1));
    return each <= minus(usable_memory(demands), least_heap(demands)) ||
           fail("the program's variables take %s, and the device has %s free", size_text(each).text,
                size_text(minus(usable_memory(demands), least_heap(demands))).text);
}

bool choose_sizes(const struct demands *demands, unsigned halvings, struct sizes *sizes) {
    sizes->largest_stack =
        largest_stack(demands, minus(usable_memory(demands), least_heap(demands)), ANY_OCCUPANCY);
    if (!check_demands(demands, sizes->largest_stack))
        return false;
    choose_stack(demands, halvings, sizes);
    struct demands alone = *demands;
    alone.grid = &ONE_THREAD;
    if (demands->instances && demands->options->stack == DEFAULT_SIZE)
        sizes->lone_stack = default_stack(&alone, halvings, sizes->largest_stack);
    sizes->heap = choose_heap(demands, halvings, sizes->all_stacks);
    return choose_ports(demands, &sizes->ports);
}
