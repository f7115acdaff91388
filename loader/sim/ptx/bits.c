// Logic, shifts and bit fields. A predicate is the low bit of its register.
#include "loader/sim/ptx/decode.h"
#include "loader/sim/ptx/execute.h"

static uint64_t low_bits(uint64_t count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static unsigned bit_length(uint64_t value) {
    return value ? 64U - (unsigned)__builtin_clzll(value) : 0;
}

// The variant asks for the shift that would bring the bit to the top, not for its position.
static uint64_t find_top_bit(const struct ptx_op *op, uint64_t a) {
    bool negative = op->type.kind == PTX_SIGNED && ptx_signed(op, a) < 0;
    unsigned length = bit_length(ptx_unsigned(op, negative ? ~a : a));
    return !length ? UINT64_MAX : op->variant ? op->type.bits - length : length - 1;
}

static uint64_t extract_field(const struct ptx_op *op, uint64_t a, uint8_t position,
                              uint8_t length) {
    if (!length)
        return 0;
    if (op->type.kind != PTX_SIGNED)
        return position >= 64 ? 0 : ptx_unsigned(op, a) >> position & low_bits(length);
    struct ptx_type field = {PTX_SIGNED, (uint8_t)smaller(length, 64), false};
    return ptx_extend((uint64_t)(ptx_signed(op, a) >> smaller(position, 63)), field);
}

static uint64_t insert_field(uint64_t field, uint64_t base, uint8_t position, uint8_t length) {
    if (position >= 64)
        return base;
    uint64_t mask = low_bits(length) << position;
    return (base & ~mask) | (field << position & mask);
}

static uint64_t side_by_side(uint64_t low, uint64_t high) {
    return (uint32_t)low | high << 32;
}

// The mode says that a count above 32 is clamped, not wrapped.
static uint64_t limited_count(const struct ptx_op *op, uint64_t count) {
    return op->mode ? smaller((uint32_t)count, 32) : count % 32;
}

static uint64_t extend_from_width(const struct ptx_op *op, uint64_t a, uint64_t width) {
    return width ? ptx_extend(a, (struct ptx_type){op->type.kind, (uint8_t)width, false}) : 0;
}

static uint64_t permute_bytes(const struct ptx_op *op, uint64_t bytes, uint64_t control) {
    static const uint16_t selectors_by_mode[][4] = {
        {0x3210, 0x4321, 0x5432, 0x6543}, {0x5670, 0x6701, 0x7012, 0x0123},
        {0x0000, 0x1111, 0x2222, 0x3333}, {0x3210, 0x3211, 0x3222, 0x3333},
        {0x0000, 0x1110, 0x2210, 0x3210}, {0x1010, 0x3232, 0x1010, 0x3232}};
    uint64_t selectors = op->mode ? selectors_by_mode[op->mode - 1][control % 4] : control;
    uint64_t result = 0;
    for (unsigned i = 0; i < 4; i++, selectors >>= 4) {
        uint64_t byte = bytes >> selectors % 8 * 8 & 0xff;
        result |= (selectors & 8 ? (byte >> 7) * 0xff : byte) << i * 8;
    }
    return result;
}

static uint64_t by_truth_table(uint64_t a, uint64_t b, uint64_t c, uint64_t table) {
    uint64_t result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

static uint64_t find_nth_bit(uint32_t mask, uint32_t base, int64_t offset) {
    if (!offset)
        return base < 32 && mask >> base & 1 ? base : UINT64_MAX;
    int64_t step = offset > 0 ? 1 : -1;
    for (int64_t position = base; position >= 0 && position < 32; position += step)
        if (mask >> position & 1 && !(offset -= step))
            return (uint64_t)position;
    return UINT64_MAX;
}

PTX_FORMULA(, ptx_and, (a & b));
PTX_FORMULA(, ptx_or, a | b);
PTX_FORMULA(, ptx_xor, a ^ b);
PTX_FORMULA(static, invert, ~a);
PTX_FORMULA(static, is_zero, !ptx_unsigned(op, a));
PTX_FORMULA(static, shift_left, (uint32_t)b < 64 ? a << (uint32_t)b : 0);
PTX_FORMULA(static, shift_right_u, (uint32_t)b < 64 ? ptx_unsigned(op, a) >> (uint32_t)b : 0);
PTX_FORMULA(static, shift_right_s, ptx_signed(op, a) >> smaller((uint32_t)b, 63));
PTX_FORMULA(static, funnel_left, side_by_side(a, b) << limited_count(op, c) >> 32);
PTX_FORMULA(static, funnel_right, side_by_side(a, b) >> limited_count(op, c));
PTX_FORMULA(static, count_ones, __builtin_popcountll(ptx_unsigned(op, a)));
PTX_FORMULA(static, count_leading_zeros, op->type.bits - bit_length(ptx_unsigned(op, a)));
PTX_FORMULA(static, reverse, __builtin_bitreverse64(a) >> op->unused_bits);
PTX_FORMULA(static, top_bit, find_top_bit(op, a));
PTX_FORMULA(static, nth_bit, find_nth_bit((uint32_t)a, (uint32_t)b, (int32_t)c));
PTX_FORMULA(static, extract, extract_field(op, a, (uint8_t)b, (uint8_t)c));
PTX_FORMULA(static, insert, insert_field(a, b, (uint8_t)c, (uint8_t)d));
PTX_FORMULA(static, make_mask, low_bits(limited_count(op, b)) << limited_count(op, a));
PTX_FORMULA(static, extend, extend_from_width(op, a, limited_count(op, b)));
PTX_FORMULA(static, permute, permute_bytes(op, side_by_side(a, b), c));
PTX_FORMULA(static, truth_table, by_truth_table(a, b, c, d));

static void emit_with_limit(struct ptx_instruction *instruction, struct ptx_code code,
                            unsigned sources) {
    uint8_t mode = (uint8_t)ptx_take_one_of(instruction, PTX_NAMES("wrap", "clamp"), PTX_REQUIRED);
    ptx_emit_plain(instruction, code, sources)->mode = mode;
}

static void decode_with_limit(struct ptx_instruction *instruction) {
    emit_with_limit(instruction, *instruction->form->code, 2);
}

static void decode_funnel_shift(struct ptx_instruction *instruction) {
    bool right = ptx_take_one_of(instruction, PTX_NAMES("l", "r"), PTX_REQUIRED);
    emit_with_limit(instruction, right ? funnel_right : funnel_left, 3);
}

static void decode_top_bit(struct ptx_instruction *instruction) {
    bool as_shift = ptx_take(instruction, "shiftamt");
    ptx_emit_plain(instruction, top_bit, 1)->variant = as_shift;
}

static void decode_permute(struct ptx_instruction *instruction) {
    uint8_t mode = (uint8_t)ptx_take_one_of(
        instruction, PTX_NAMES(PTX_DEFAULT, "f4e", "b4e", "rc8", "ecl", "ecr", "rc16"), 0);
    ptx_emit_plain(instruction, permute, 3)->mode = mode;
}

const struct ptx_form ptx_bit_forms[] = {
    PTX_PLAIN_FORM("and", PTX_INTEGERS | PTX_PREDICATES, ptx_and, 2),
    PTX_PLAIN_FORM("or", PTX_INTEGERS | PTX_PREDICATES, ptx_or, 2),
    PTX_PLAIN_FORM("xor", PTX_INTEGERS | PTX_PREDICATES, ptx_xor, 2),
    PTX_PLAIN_FORM("not", PTX_INTEGERS | PTX_PREDICATES, invert, 1),
    PTX_PLAIN_FORM("cnot", PTX_INTEGERS, is_zero, 1),
    PTX_PLAIN_FORM("lop3", PTX_INTEGERS, truth_table, 4),
    PTX_PLAIN_FORM("shl", PTX_INTEGERS, shift_left, 2),
    PTX_SIGNED_FORM("shr", shift_right_u, shift_right_s),
    PTX_PLAIN_FORM("popc", PTX_INTEGERS, count_ones, 1),
    PTX_PLAIN_FORM("clz", PTX_INTEGERS, count_leading_zeros, 1),
    PTX_PLAIN_FORM("brev", PTX_INTEGERS, reverse, 1),
    PTX_PLAIN_FORM("fns", PTX_INTEGERS, nth_bit, 3),
    PTX_PLAIN_FORM("bfe", PTX_INTEGERS, extract, 3),
    PTX_PLAIN_FORM("bfi", PTX_INTEGERS, insert, 4),
    PTX_FORM("bfind", PTX_INTEGERS, decode_top_bit),
    PTX_FORM("bmsk", PTX_INTEGERS, decode_with_limit, .code = &make_mask),
    PTX_FORM("szext", PTX_INTEGERS, decode_with_limit, .code = &extend),
    PTX_FORM("shf", PTX_INTEGERS, decode_funnel_shift),
    PTX_FORM("prmt", PTX_INTEGERS, decode_permute),
    {0},
};
