// A function's control-flow graph, and the two analyses that use it.
#ifndef LOADER_SIM_PTX_FLOW_H
#define LOADER_SIM_PTX_FLOW_H

#include "loader/sim/ptx/program.h"

struct ptx_edges {
    struct ptx_edge *first;
    uint32_t count;
};

static inline struct ptx_edges ptx_edges_of(struct ptx_op *op) {
    if (op->flow == PTX_SWITCHES)
        return (struct ptx_edges){op->table->edges, op->table->count};
    return (struct ptx_edges){&op->edge, op->flow == PTX_JUMPS || op->flow == PTX_BRANCHES};
}

struct ptx_block {
    uint32_t first_op, last_op;
    uint32_t *predecessors, predecessor_count;
};

// Block 0 is the entry, and nothing leads to it.
struct ptx_graph {
    struct ptx_block *blocks;
    uint32_t block_count;
    uint32_t *block_of_op;
    uint32_t *predecessors;
};

struct ptx_graph ptx_build_graph(struct ptx_function *function);
void ptx_free_graph(struct ptx_graph *graph);

// Returns false past the block's last successor.
bool ptx_successor(const struct ptx_function *function, const struct ptx_graph *graph,
                   uint32_t block, uint32_t index, uint32_t *successor);

// Gives operations and edges their ranks, from *next_rank up, and edges their operations.
void ptx_rank_operations(struct ptx_function *function, const struct ptx_graph *graph,
                         uint32_t *next_rank);

// Compilers use a new register for each value. This lets them share rows, so that frames are small.
void ptx_allocate_registers(struct ptx_function *function, const struct ptx_graph *graph,
                            uint32_t declared);

#endif
