// Moves, selections, and conversions of addresses.
#include "loader/sim/ptx/decode.h"
#include "loader/sim/ptx/execute.h"
#include "loader/sim/ptx/memory.h"

// The variant is the width of a part.
static uint64_t put_together(const struct ptx_op *op, const uint64_t parts[4]) {
    uint64_t whole = 0;
    for (unsigned i = 0; i < op->count; i++)
        whole |= (parts[i] & UINT64_MAX >> (64 - op->variant)) << i * op->variant;
    return whole;
}

static void take_apart(const struct ptx_op *op, uint64_t *registers,
                       PTX_UNUSED struct ptx_warp *warp, PTX_UNUSED unsigned lane) {
    uint64_t whole = ptx_read(op, registers, 4);
    for (unsigned i = 0; i < op->count; i++)
        registers[op->cell[i]] = whole >> i * op->variant;
}

static bool lies_in(enum ptx_space space, uint64_t address) {
    enum ptx_space found = ptx_space_of(address);
    return found == (space == PTX_SPACE_CONST ? PTX_SPACE_GLOBAL : space);
}

PTX_FORMULA(, ptx_move, a);
PTX_FORMULA(, ptx_select, b ^ ((a ^ b) & -(c & 1)));
PTX_FORMULA(static, pack, put_together(op, (uint64_t[]){a, b, c, d}));
PTX_FORMULA(static, is_in_space, lies_in(op->variant, a));
PTX_EACH_LANE(static, unpack, take_apart);

static void decode_move(struct ptx_instruction *instruction) {
    instruction->use = PTX_MOVED;
    struct ptx_operand to[PTX_OPERANDS] = {0}, from[PTX_OPERANDS] = {0};
    unsigned written = ptx_vector(instruction, true, to),
             read = ptx_vector(instruction, false, from + 1);
    unsigned parts = written * read, bits = instruction->types[0].bits;
    if ((written > 1 && read > 1) || parts == 3 || (parts > 1 && bits < 8 * parts))
        ptx_reject(instruction);
    from[0] = to[0];
    to[4] = from[1];
    struct ptx_op *op = written > 1
                            ? ptx_emit_with(instruction, unpack, 4, to, 5)
                            : ptx_emit_with(instruction, read > 1 ? pack : ptx_move, 1, from, 5);
    op->count = (uint8_t)parts;
    op->variant = (uint8_t)(bits / parts);
}

static enum ptx_space take_named_space(struct ptx_instruction *instruction) {
    enum ptx_space space = ptx_take_space(instruction);
    if (space == PTX_SPACE_GENERIC)
        ptx_reject(instruction);
    return space;
}

static void decode_address_conversion(struct ptx_instruction *instruction) {
    bool from_generic = ptx_take(instruction, "to");
    instruction->use = from_generic ? PTX_AS_NUMBER : PTX_CONVERTED;
    uint64_t window = ptx_window_of(take_named_space(instruction));
    ptx_emit_plain(instruction, ptx_move, 1)->constant[1] += from_generic ? -window : window;
}

static void decode_space_test(struct ptx_instruction *instruction) {
    enum ptx_space space = take_named_space(instruction);
    ptx_emit_plain(instruction, is_in_space, 1)->variant = (uint8_t)space;
}

const struct ptx_form ptx_move_forms[] = {
    PTX_FORM("mov", PTX_ANY_TYPE, decode_move),
    PTX_PLAIN_FORM("selp", PTX_ANY_TYPE, ptx_select, 3),
    PTX_FORM("cvta", PTX_INTEGERS, decode_address_conversion),
    PTX_FORM("isspacep", PTX_NO_TYPE, decode_space_test),
    {0},
};
