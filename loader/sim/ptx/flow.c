#include "loader/sim/ptx/flow.h"

#include <stdlib.h>

bool ptx_successor(const struct ptx_function *function, const struct ptx_graph *graph,
                   uint32_t block, uint32_t index, uint32_t *successor) {
    struct ptx_op *last = &function->ops[graph->blocks[block].last_op];
    struct ptx_edges edges = ptx_edges_of(last);
    *successor = index < edges.count ? graph->block_of_op[edges.first[index].index] : block + 1;
    return index < edges.count + (last->flow == PTX_BRANCHES);
}

static void find_blocks(const struct ptx_function *function, struct ptx_graph *graph) {
    for (uint32_t i = 0; i < function->op_count; i++) {
        graph->block_of_op[i] = graph->block_count;
        graph->block_count += function->ops[i].flow != PTX_FALLS_THROUGH;
    }
    graph->blocks = sim_new(graph->block_count, sizeof *graph->blocks);
    for (uint32_t i = 0, first = 0; i < function->op_count; i++) {
        if (function->ops[i].flow == PTX_FALLS_THROUGH)
            continue;
        graph->blocks[graph->block_of_op[i]] = (struct ptx_block){.first_op = first, .last_op = i};
        first = i + 1;
    }
}

static void find_predecessors(const struct ptx_function *function, struct ptx_graph *graph) {
    size_t total = 0;
    uint32_t next;
    for (uint32_t block = 0; block < graph->block_count; block++)
        for (uint32_t i = 0; ptx_successor(function, graph, block, i, &next); i++, total++)
            graph->blocks[next].predecessor_count++;
    uint32_t *room = graph->predecessors = sim_new(total, sizeof *room);
    for (struct ptx_block *block = graph->blocks; block < graph->blocks + graph->block_count;
         block++) {
        block->predecessors = room;
        room += block->predecessor_count;
        block->predecessor_count = 0;
    }
    for (uint32_t block = 0; block < graph->block_count; block++)
        for (uint32_t i = 0; ptx_successor(function, graph, block, i, &next); i++)
            graph->blocks[next].predecessors[graph->blocks[next].predecessor_count++] = block;
}

struct ptx_graph ptx_build_graph(struct ptx_function *function) {
    struct ptx_graph graph = {.block_of_op = sim_new(function->op_count, sizeof(uint32_t))};
    find_blocks(function, &graph);
    find_predecessors(function, &graph);
    return graph;
}

void ptx_free_graph(struct ptx_graph *graph) {
    free(graph->blocks);
    free(graph->block_of_op);
    free(graph->predecessors);
}
