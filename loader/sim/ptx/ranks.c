// Ranks follow reverse postorder, except that each loop is kept in one piece, so that lanes which
// leave it early wait for the rest.
#include "loader/sim/ptx/flow.h"

#include <stdlib.h>

struct node {
    uint32_t entered, left; // times in the depth-first search; zero if unreachable
    uint32_t next_successor;
    uint32_t loop;      // the header of the innermost loop around it; the entry stands for none
    uint32_t outermost; // the same for the outermost loop found so far, or the block itself
    uint32_t span;      // the ranks it takes, with its whole loop if it is a header
    uint32_t first_rank, next_rank;
};

struct ranking {
    struct ptx_function *function;
    const struct ptx_graph *graph;
    struct node *nodes;
    uint32_t *postorder, reachable;
    uint32_t *stack;
};

static void search(struct ranking *ranking) {
    uint32_t depth = 1, time = 1, next;
    ranking->nodes[0].entered = time;
    while (depth) {
        uint32_t block = ranking->stack[depth - 1];
        struct node *node = &ranking->nodes[block];
        if (!ptx_successor(ranking->function, ranking->graph, block, node->next_successor++,
                           &next)) {
            node->left = ++time;
            ranking->postorder[ranking->reachable++] = block;
            depth--;
        } else if (!ranking->nodes[next].entered) {
            ranking->nodes[next].entered = ++time;
            ranking->stack[depth++] = next;
        }
    }
}

static bool descends_from(const struct node *node, const struct node *ancestor) {
    return node->entered >= ancestor->entered && node->left <= ancestor->left;
}

static uint32_t outermost(struct node *nodes, uint32_t block) {
    while (nodes[block].outermost != block)
        block = nodes[block].outermost = nodes[nodes[block].outermost].outermost;
    return block;
}

// A header's loop is its descendants that lead back to it. Inner loops have been found already.
static void gather_loop(struct ranking *ranking, uint32_t header) {
    struct node *nodes = ranking->nodes;
    uint32_t depth = 0;
    ranking->stack[depth++] = header;
    while (depth) {
        const struct ptx_block *block = &ranking->graph->blocks[ranking->stack[--depth]];
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            if (!descends_from(&nodes[block->predecessors[i]], &nodes[header]))
                continue;
            uint32_t member = outermost(nodes, block->predecessors[i]);
            if (member == header)
                continue;
            nodes[member].loop = nodes[member].outermost = header;
            nodes[header].span += nodes[member].span;
            ranking->stack[depth++] = member;
        }
    }
}

static uint32_t op_count(const struct ptx_block *block) {
    return block->last_op - block->first_op + 1;
}

static void place_block(struct ranking *ranking, uint32_t index, uint32_t *next_rank) {
    const struct ptx_block *block = &ranking->graph->blocks[index];
    struct node *node = &ranking->nodes[index];
    uint32_t *cursor = node->loop ? &ranking->nodes[node->loop].next_rank : next_rank;
    node->first_rank = *cursor;
    node->next_rank = *cursor + op_count(block);
    *cursor += node->span;
    for (uint32_t i = 0; i < op_count(block); i++)
        ranking->function->ops[block->first_op + i].rank = node->first_rank + i;
}

static void rank_edges(struct ranking *ranking, uint32_t block) {
    struct ptx_op *ops = ranking->function->ops;
    struct ptx_edges edges = ptx_edges_of(&ops[ranking->graph->blocks[block].last_op]);
    for (struct ptx_edge *edge = edges.first; edge < edges.first + edges.count; edge++) {
        const struct node *target = &ranking->nodes[ranking->graph->block_of_op[edge->index]];
        bool goes_back = descends_from(&ranking->nodes[block], target);
        edge->op = &ops[edge->index];
        edge->rank = target->first_rank + (goes_back ? target->span - 1 : 0);
    }
}

void ptx_rank_operations(struct ptx_function *function, const struct ptx_graph *graph,
                         uint32_t *next_rank) {
    struct ranking ranking = {.function = function,
                              .graph = graph,
                              .nodes = sim_new(graph->block_count, sizeof(struct node)),
                              .postorder = sim_new(graph->block_count, sizeof(uint32_t)),
                              .stack = sim_new(graph->block_count, sizeof(uint32_t))};
    search(&ranking);
    for (uint32_t i = 0; i < graph->block_count; i++) {
        ranking.nodes[i].outermost = i;
        ranking.nodes[i].span = op_count(&graph->blocks[i]) + 1; // one for edges back to it
    }
    for (uint32_t i = 0; i < ranking.reachable; i++)
        gather_loop(&ranking, ranking.postorder[i]);
    for (uint32_t i = ranking.reachable; i--;)
        place_block(&ranking, ranking.postorder[i], next_rank);
    for (uint32_t i = 0; i < ranking.reachable; i++)
        rank_edges(&ranking, ranking.postorder[i]);
    free(ranking.nodes);
    free(ranking.postorder);
    free(ranking.stack);
}
