// A function's control-flow graph, and the two analyses that use it.
#ifndef SIM_PTX_FLOW_H
#define SIM_PTX_FLOW_H

#include "loader/sim/ptx/program.h"

typedef struct {
    PtxEdge *first;
    uint32_t count;
} PtxEdges;

static inline PtxEdges ptx_edges_of(PtxOp *op) {
    if (op->flow == PTX_SWITCHES)
        return (PtxEdges){op->table->edges, op->table->count};
    return (PtxEdges){&op->edge, op->flow == PTX_JUMPS || op->flow == PTX_BRANCHES};
}

typedef struct {
    uint32_t first_op, last_op;
    uint32_t *predecessors, predecessor_count;
} PtxBlock;

// Block 0 is the entry, and nothing leads to it.
typedef struct {
    PtxBlock *blocks;
    uint32_t block_count;
    uint32_t *block_of_op;
    uint32_t *predecessors;
} PtxGraph;

PtxGraph ptx_build_graph(PtxFunction *function);
void ptx_free_graph(PtxGraph *graph);

// Returns false past the block's last successor.
bool ptx_successor(const PtxFunction *function, const PtxGraph *graph, uint32_t block,
                   uint32_t index, uint32_t *successor);

// Gives operations and edges their ranks, from *next_rank up, and edges their operations.
void ptx_rank_operations(PtxFunction *function, const PtxGraph *graph, uint32_t *next_rank);

// Compilers use a new register for each value. This lets them share rows, so that frames are small.
void ptx_allocate_registers(PtxFunction *function, const PtxGraph *graph, uint32_t declared);

#endif
