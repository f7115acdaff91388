#include "loader/resident.h"

#include "loader/failure.h"

// An ensemble's blocks are small, so that few instances spread over many SMs.
enum { WORKER_BLOCK_THREADS = 256, ENSEMBLE_BLOCK_THREADS = 64 };

// Whole warps along x.
static struct grid shape_of_warps(const struct demands *demands) {
    const struct options *options = demands->options;
    uint32_t lanes = demands->loaded->lanes;
    uint32_t usual = demands->instances ? ENSEMBLE_BLOCK_THREADS : WORKER_BLOCK_THREADS;
    uint64_t threads = options->gives_threads ? volume(options->grid.threads) + lanes - 1
                                              : smaller(usual, demands->loaded->most_threads);
    uint64_t warps = threads / lanes;
    uint64_t blocks = smaller(options->gives_blocks ? volume(options->grid.blocks) : UINT32_MAX,
                              LANEC_MOST_WORKER_WARPS / warps);
    if (demands->instances)
        blocks = smaller(blocks, (demands->instances + warps - 1) / warps);
    return (struct grid){{(uint32_t)blocks, 1, 1}, {(uint32_t)(warps * lanes), 1, 1}, true};
}

// AMD's runtime, short of memory for stacks, would quietly run fewer blocks at once.
static void shrink_for_stacks(struct demands demands, struct grid *grid) {
    demands.grid = grid;
    while (grid->blocks[0] > 1 && !all_stacks_fit(&demands))
        grid->blocks[0] -= grid->blocks[0] / 16 + 1;
}

bool choose_grid(const struct backend *backend, const struct demands *demands, struct grid *grid) {
    bool fills_card = demands->needs->mode == LANEC_MODE_WORKERS || demands->instances;
    *grid = fills_card ? shape_of_warps(demands) : demands->options->grid;
    if (!check_registers(grid, demands->loaded))
        return false;
    if (!grid->is_resident && !(demands->needs->flags & LANEC_IMAGE_SYNCS_GRID))
        return true;
    uint32_t most;
    if (!backend->count_resident_blocks((uint32_t)volume(grid->threads), &most))
        return false;
    // Blocks that never end would keep another rank's from starting.
    if (demands->loaded->runs_beside_others && most)
        most = (uint32_t)larger(most / (demands->device->other_ranks + 1), 1);
    if (!grid->is_resident) {
        struct demands as_given = *demands;
        as_given.grid = grid;
        grid->is_resident = volume(grid->blocks) <= most && all_stacks_fit(&as_given);
        return true;
    }
    grid->blocks[0] = fills_card ? (uint32_t)smaller(grid->blocks[0], most) : most;
    shrink_for_stacks(*demands, grid);
    return grid->blocks[0] ||
           fail("the device cannot keep a block of this size resident; lower --threads");
}
