// Linear-scan allocation: registers share a row unless the stretches of code where they are live
// overlap.
#include "loader/sim/ptx/flow.h"

#include <stdlib.h>

// Zero means none throughout, so blocks and operations are counted from one.
struct live_register {
    uint32_t first, last; // operations
    uint32_t defined_in;  // the block last seen to write it
    uint32_t mentions;    // the newest
    uint32_t next_to_start,
        next_to_end; // registers whose stretch starts, or ends, at the same place
    uint32_t row;
};

// A block that writes a register, or reads it before any write.
struct mention {
    uint32_t block, older;
    bool writes;
};

struct liveness {
    struct ptx_function *function;
    const struct ptx_graph *graph;
    struct live_register *registers;
    PTX_LIST(struct mention) mentions;
    uint32_t *written_here, *live_here; // for each block, the register last found to be so
    uint32_t *stack;
};

static void cover(struct live_register *reg, uint32_t op) {
    if (!reg->first || op + 1 < reg->first)
        reg->first = op + 1;
    if (op + 1 > reg->last)
        reg->last = op + 1;
}

static void note_operands(struct liveness *liveness, uint32_t index, bool writes) {
    const struct ptx_op *op = &liveness->function->ops[index];
    uint32_t block = liveness->graph->block_of_op[index];
    for (unsigned i = 0; i < PTX_OPERANDS; i++) {
        if (op->cell[i] < PTX_FIXED_REGISTERS || (op->written >> i & 1) != writes)
            continue;
        struct live_register *reg = &liveness->registers[op->cell[i]];
        cover(reg, index);
        if (reg->defined_in == block + 1)
            continue;
        *PTX_APPEND(liveness->mentions) = (struct mention){block, reg->mentions, writes};
        reg->mentions = liveness->mentions.count;
        if (writes)
            reg->defined_in = block + 1;
    }
}

static void mark_live_on_entry(struct liveness *liveness, uint32_t number, uint32_t block,
                               uint32_t *depth) {
    if (liveness->live_here[block] == number)
        return;
    liveness->live_here[block] = number;
    liveness->stack[(*depth)++] = block;
}

// Walks back from the blocks that read the register to those that write it.
static void trace(struct liveness *liveness, uint32_t number) {
    struct live_register *reg = &liveness->registers[number];
    const struct ptx_block *blocks = liveness->graph->blocks;
    uint32_t depth = 0;
    for (uint32_t next = reg->mentions; next;) {
        struct mention mention = liveness->mentions.items[next - 1];
        if (mention.writes)
            liveness->written_here[mention.block] = number;
        else
            mark_live_on_entry(liveness, number, mention.block, &depth);
        next = mention.older;
    }
    while (depth) {
        const struct ptx_block *block = &blocks[liveness->stack[--depth]];
        cover(reg, block->first_op);
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            uint32_t before = block->predecessors[i];
            cover(reg, blocks[before].last_op);
            if (liveness->written_here[before] != number)
                mark_live_on_entry(liveness, number, before, &depth);
        }
    }
}

// Returns the number of rows. One operation's operands never share, so it may write in any order.
static uint32_t assign_rows(struct live_register *registers, uint32_t declared, uint32_t op_count) {
    uint32_t *starting = sim_new(op_count + 1, sizeof *starting);
    uint32_t *ending = sim_new(op_count + 1, sizeof *ending);
    for (uint32_t i = PTX_FIXED_REGISTERS; i < declared; i++) {
        struct live_register *reg = &registers[i];
        if (!reg->first)
            continue;
        reg->next_to_start = starting[reg->first];
        reg->next_to_end = ending[reg->last];
        starting[reg->first] = ending[reg->last] = i;
    }
    uint32_t rows = PTX_FIXED_REGISTERS;
    PTX_LIST(uint32_t) spare = {0};
    for (uint32_t op = 1; op <= op_count; op++) {
        for (uint32_t i = starting[op]; i; i = registers[i].next_to_start)
            registers[i].row = spare.count ? spare.items[--spare.count] : rows++;
        for (uint32_t i = ending[op]; i; i = registers[i].next_to_end)
            *PTX_APPEND(spare) = registers[i].row;
    }
    free(spare.items);
    free(starting);
    free(ending);
    return rows;
}

void ptx_allocate_registers(struct ptx_function *function, const struct ptx_graph *graph,
                            uint32_t declared) {
    struct liveness liveness = {.function = function,
                                .graph = graph,
                                .registers = sim_new(declared, sizeof(struct live_register)),
                                .written_here = sim_new(graph->block_count, sizeof(uint32_t)),
                                .live_here = sim_new(graph->block_count, sizeof(uint32_t)),
                                .stack = sim_new(graph->block_count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < function->op_count; i++) {
        note_operands(&liveness, i, false);
        note_operands(&liveness, i, true);
    }
    for (uint32_t i = PTX_FIXED_REGISTERS; i < declared; i++)
        trace(&liveness, i);
    function->register_count = assign_rows(liveness.registers, declared, function->op_count);

    for (struct ptx_op *op = function->ops; op < function->ops + function->op_count; op++)
        for (uint32_t *cell = op->cell; cell < op->cell + PTX_OPERANDS; cell++)
            *cell = PTX_ROW * (*cell < PTX_FIXED_REGISTERS ? *cell : liveness.registers[*cell].row);
    free(liveness.registers);
    free(liveness.mentions.items);
    free(liveness.written_here);
    free(liveness.live_here);
    free(liveness.stack);
}
