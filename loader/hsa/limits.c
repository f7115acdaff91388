#include "loader/hsa/limits.h"

#include <string.h>

enum {
    MOST_WAVE_SCRATCH = 8191 << 10, // a 13-bit register field counts it in KiB
    WAVE_SCRATCH_STEP = 1 << 10,
    SCRATCH_GIB_PER_DIE = 4,
    SCRATCH_WAVES_PER_UNIT = 32,
    KEPT_SCRATCH = 140 << 20,     // up to this, the runtime provides for the whole GPU
    RESERVED_SCRATCH = 140 << 20, // of all scratch, which it keeps back for a shortage
    GFX90A_UNIT_STEP = 8,
    RDNA_LANES_PER_ENGINE = 256,
    RDNA_BLOCKS_PER_ENGINE = 16,
    BARRIERS_PER_UNIT = 16,
    SHARED_BYTES_PER_UNIT = 64 << 10,
    SHARED_BYTES_STEP = 2 << 10, // the largest of any GPU's
    // gfx9 shares these among a SIMD's waves, each of which also has a step for the trap handler.
    SCALAR_REGISTERS = 800,
    SCALAR_REGISTER_STEP = 16,
};

// The first row whose name starts the GPU's is its own.
static const struct register_file {
    const char *name;
    uint32_t registers;       // for each lane of a SIMD
    uint32_t descriptor_step; // the descriptor's unit
    uint32_t step;            // what a wave's share is rounded up to
    uint32_t units;           // that one block may spread over
} register_files[] = {
    {"gfx90a", 512, 8, 8, 1},    {"gfx94", 512, 8, 8, 1},     {"gfx95", 512, 8, 8, 1},
    {"gfx9", 256, 4, 4, 1},      {"gfx101", 1024, 8, 8, 2},   {"gfx1100", 1536, 8, 24, 2},
    {"gfx1101", 1536, 8, 24, 2}, {"gfx1151", 1536, 8, 24, 2}, {"gfx120", 1536, 8, 24, 2},
    {"gfx10", 1024, 8, 16, 2},   {"gfx11", 1024, 8, 16, 2},
};

static uint64_t divide_up(uint64_t amount, uint64_t unit) {
    return (amount + unit - 1) / unit;
}

uint32_t lanes_of(const struct kernel_descriptor *kernel) {
    return kernel->has_32_lanes ? 32 : 64;
}

// NULL for a newer GPU.
static const struct register_file *register_file_of(const struct gpu *gpu) {
    for (size_t i = 0; i < sizeof register_files / sizeof *register_files; i++)
        if (!strncmp(gpu->name, register_files[i].name, strlen(register_files[i].name)))
            return &register_files[i];
    return NULL;
}

uint32_t registers_of(const struct gpu *gpu, const struct kernel_descriptor *kernel) {
    enum { NEWER_DESCRIPTOR_STEP = 8 };
    const struct register_file *file = register_file_of(gpu);
    return (kernel->register_steps + 1u) * (file ? file->descriptor_step : NEWER_DESCRIPTOR_STEP);
}

static uint32_t waves_per_simd(const struct register_file *file,
                               const struct kernel_descriptor *kernel) {
    uint64_t steps = divide_up((kernel->register_steps + 1u) * file->descriptor_step, file->step);
    return (uint32_t)(file->registers / file->step / steps);
}

// A newer GPU answers for itself, at the dispatch.
uint32_t most_threads_of(const struct gpu *gpu, const struct kernel_descriptor *kernel) {
    const struct register_file *file = register_file_of(gpu);
    return file
               ? waves_per_simd(file, kernel) * gpu->simds_per_unit * file->units * lanes_of(kernel)
               : UINT32_MAX;
}

// Blocks go to the engines in turn, so the smallest engine sets the limit. gfx90a's may differ by
// more than the total shows, and AMD's runtime promises a step less.
static uint32_t dependable_units(const struct gpu *gpu) {
    uint32_t units = gpu->units / gpu->engines * gpu->engines;
    if (strcmp(gpu->name, "gfx90a") != 0 || gpu->units < 2 * GFX90A_UNIT_STEP)
        return units;
    return (uint32_t)smaller(units, (gpu->units / GFX90A_UNIT_STEP - 1) * GFX90A_UNIT_STEP);
}

// HSA would accept a larger grid, and start only part of it. So each doubt is settled downwards.
uint32_t resident_blocks_of(const struct gpu *gpu, const struct kernel_descriptor *kernel,
                            uint32_t threads) {
    uint32_t units = dependable_units(gpu);
    const struct register_file *file = register_file_of(gpu);
    if (!file)
        return units / 2;
    uint64_t waves = waves_per_simd(file, kernel);
    if (lanes_of(kernel) == 64)
        waves = smaller(waves, SCALAR_REGISTERS / SCALAR_REGISTER_STEP /
                                   (kernel->scalar_register_steps / 2 + 2u));
    waves =
        smaller(waves * gpu->simds_per_unit, smaller(gpu->waves_per_unit, SCRATCH_WAVES_PER_UNIT));
    uint64_t blocks = smaller(file->units * waves / divide_up(threads, lanes_of(kernel)),
                              file->units * BARRIERS_PER_UNIT);
    if (kernel->group_segment_size)
        blocks = smaller(blocks, file->units * SHARED_BYTES_PER_UNIT / SHARED_BYTES_STEP /
                                     divide_up(kernel->group_segment_size, SHARED_BYTES_STEP));
    return (uint32_t)(units / file->units * blocks);
}

uint64_t most_stack_of(const struct kernel_descriptor *kernel) {
    return MOST_WAVE_SCRATCH / lanes_of(kernel);
}

uint64_t most_scratch(const struct gpu *gpu) {
    return ((uint64_t)gpu->dies * SCRATCH_GIB_PER_DIE << 30) - RESERVED_SCRATCH;
}

// The runtime cannot know where blocks will land, so it gives every shader engine what the busiest
// could need. Some engines have a compute unit more than others.
static uint64_t blocks_per_engine(const struct gpu *gpu, const struct grid *grid, uint32_t lanes) {
    uint64_t blocks = smaller(volume(grid->blocks), UINT32_MAX);
    uint64_t odd_units = gpu->units % gpu->engines,
             odd_rounds = odd_units ? blocks / gpu->units : 0;
    uint64_t busiest = divide_up(blocks - odd_rounds * odd_units, gpu->engines) + odd_rounds;
    if (lanes == 64)
        return busiest;
    return larger(busiest, smaller(divide_up(RDNA_LANES_PER_ENGINE, volume(grid->threads)),
                                   RDNA_BLOCKS_PER_ENGINE));
}

struct stack_cost scratch_cost(const struct gpu *gpu, const struct grid *grid, uint32_t lanes,
                               uint64_t stack) {
    uint64_t wave_bytes = divide_up(stack * lanes, WAVE_SCRATCH_STEP) * WAVE_SCRATCH_STEP;
    uint64_t block_waves = divide_up(volume(grid->threads), lanes);
    uint64_t waves = divide_up(gpu->units, gpu->engines) * gpu->engines * SCRATCH_WAVES_PER_UNIT;
    if (waves * wave_bytes > KEPT_SCRATCH)
        waves = smaller(waves, blocks_per_engine(gpu, grid, lanes) * gpu->engines * block_waves);
    // Short of memory, it runs as little as one block on each compute unit.
    return (struct stack_cost){.full = waves * wave_bytes,
                               .least = smaller(waves, gpu->units * block_waves) * wave_bytes};
}
