// What AMD's hardware and runtime allow a kernel, which the runtime does not tell.
#ifndef LOADER_HSA_LIMITS_H
#define LOADER_HSA_LIMITS_H

#include "loader/hsa/agents.h"

// Read from the file, because older runtimes do not report a dynamic stack.
struct kernel_descriptor {
    uint32_t group_segment_size;
    uint32_t private_segment_size;
    uint8_t for_the_hardware[40];
    uint32_t register_steps : 6, scalar_register_steps : 4, : 22; // each less one
    uint32_t for_the_hardware_too;
    uint16_t : 10, has_32_lanes : 1, has_dynamic_stack : 1;
};

uint32_t lanes_of(const struct kernel_descriptor *kernel);

// For each lane, rounded up to the descriptor's unit.
uint32_t registers_of(const struct gpu *gpu, const struct kernel_descriptor *kernel);

// In a block, given the kernel's registers.
uint32_t most_threads_of(const struct gpu *gpu, const struct kernel_descriptor *kernel);

// Of that many threads each, given the kernel's registers and shared memory.
uint32_t resident_blocks_of(const struct gpu *gpu, const struct kernel_descriptor *kernel,
                            uint32_t threads);

uint64_t most_stack_of(const struct kernel_descriptor *kernel);
uint64_t most_scratch(const struct gpu *gpu);

// The memory that the runtime takes for one dispatch.
struct stack_cost scratch_cost(const struct gpu *gpu, const struct grid *grid, uint32_t lanes,
                               uint64_t stack);

#endif
