// Integer arithmetic. The low bits of a sum or product do not depend on the type, so most of it
// needs only one formula.
#include "loader/sim/ptx/decode.h"
#include "loader/sim/ptx/execute.h"

typedef __int128 wide_integer;

static wide_integer widen(const struct ptx_op *op, uint64_t value) {
    return op->type.kind == PTX_SIGNED ? (wide_integer)ptx_signed(op, value)
                                       : (wide_integer)ptx_unsigned(op, value);
}

static uint64_t high_half(const struct ptx_op *op, uint64_t a, uint64_t b) {
    return (uint64_t)((unsigned __int128)widen(op, a) * (unsigned __int128)widen(op, b) >>
                      op->type.bits);
}

static uint64_t clamp_to_int(wide_integer value) {
    return (uint64_t)(value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : value);
}

// Dividing by zero does not trap; the result is unspecified.
static uint64_t divide_signed(int64_t a, int64_t b) {
    return !b ? UINT64_MAX : b == -1 ? -(uint64_t)a : (uint64_t)(a / b);
}

static uint64_t remainder_signed(int64_t a, int64_t b) {
    return !b ? UINT64_MAX : b == -1 ? 0 : (uint64_t)(a % b);
}

static uint64_t product_of_24_bits(const struct ptx_op *op, uint64_t a, uint64_t b) {
    struct ptx_type narrow = {op->type.kind, 24, false};
    return ptx_extend(a, narrow) * ptx_extend(b, narrow) >> (op->variant ? 16 : 0);
}

// The variant is how many elements each operand has; the mode, which of b's bytes come first.
static uint64_t dot_product(const struct ptx_op *op, uint64_t a, uint64_t b, uint64_t sum) {
    struct ptx_type a_type = {op->type.kind, (uint8_t)(32 / op->variant), false};
    struct ptx_type b_type = {op->source_type.kind, 8, false};
    for (unsigned i = 0; i < op->variant; i++)
        sum +=
            ptx_extend(a >> i * a_type.bits, a_type) * ptx_extend(b >> (i + op->mode) * 8, b_type);
    return sum;
}

PTX_FORMULA(static, add, a + b);
PTX_FORMULA(static, subtract, a - b);
PTX_FORMULA(static, add_saturating, clamp_to_int(widen(op, a) + widen(op, b)));
PTX_FORMULA(static, subtract_saturating, clamp_to_int(widen(op, a) - widen(op, b)));
PTX_FORMULA(static, negate, -a);
PTX_FORMULA(static, absolute, ptx_signed(op, a) < 0 ? -a : a);
PTX_FORMULA(static, multiply_low, (a * b) + c);
PTX_FORMULA(static, multiply_high, high_half(op, a, b) + c);
PTX_FORMULA(static, multiply_wide_signed, (uint64_t)(ptx_signed(op, a) * ptx_signed(op, b)) + c);
PTX_FORMULA(static, multiply_wide_unsigned, (ptx_unsigned(op, a) * ptx_unsigned(op, b)) + c);
PTX_FORMULA(static, multiply_24, product_of_24_bits(op, a, b) + c);
PTX_FORMULA(static, dot, dot_product(op, a, b, c));
PTX_FORMULA(static, distance, c + (widen(op, a) < widen(op, b) ? b - a : a - b));

// Pairs for unsigned and signed types.
PTX_FORMULA(static, quotient_u,
            ptx_unsigned(op, b) ? ptx_unsigned(op, a) / ptx_unsigned(op, b) : UINT64_MAX);
PTX_FORMULA(static, quotient_s, divide_signed(ptx_signed(op, a), ptx_signed(op, b)));
PTX_FORMULA(static, remainder_u,
            ptx_unsigned(op, b) ? ptx_unsigned(op, a) % ptx_unsigned(op, b) : UINT64_MAX);
PTX_FORMULA(static, remainder_s, remainder_signed(ptx_signed(op, a), ptx_signed(op, b)));
PTX_FORMULA(static, minimum_u, ptx_unsigned(op, a) < ptx_unsigned(op, b) ? a : b);
PTX_FORMULA(static, minimum_s, ptx_signed(op, a) < ptx_signed(op, b) ? a : b);
PTX_FORMULA(static, maximum_u, ptx_unsigned(op, a) > ptx_unsigned(op, b) ? a : b);
PTX_FORMULA(static, maximum_s, ptx_signed(op, a) > ptx_signed(op, b) ? a : b);

// Which operation this is, in a chain through the carry flag.
enum { SUBTRACTS = 1, TAKES_CARRY = 2, SETS_CARRY = 4 };

// As in the code that ptxas makes, a subtraction adds the complement and one. So it leaves the
// inverse of its borrow in the flag, which shows when a chain mixes sums and differences.
static void carry_step(const struct ptx_op *op, uint64_t *registers,
                       PTX_UNUSED struct ptx_warp *warp, PTX_UNUSED unsigned lane) {
    uint64_t *carry = &registers[PTX_CARRY * PTX_ROW], b = ptx_read(op, registers, 2);
    bool subtracts = op->variant & SUBTRACTS;
    wide_integer result = (wide_integer)ptx_unsigned(op, ptx_read(op, registers, 1)) +
                          ptx_unsigned(op, subtracts ? ~b : b) +
                          (op->variant & TAKES_CARRY ? *carry & 1 : subtracts);
    registers[op->cell[0]] = (uint64_t)result;
    if (op->variant & SETS_CARRY)
        *carry = (uint64_t)(result >> op->type.bits) & 1;
}

PTX_EACH_LANE(static, with_carry, carry_step);

static uint8_t take_carry_use(struct ptx_instruction *instruction) {
    unsigned use = instruction->form->variant | (ptx_take(instruction, "cc") ? SETS_CARRY : 0);
    if (use & (TAKES_CARRY | SETS_CARRY) &&
        (instruction->types[0].bits < 32 || ptx_take(instruction, "wide")))
        ptx_reject(instruction);
    return (uint8_t)use;
}

static void decode_sum(struct ptx_instruction *instruction) {
    uint8_t use = take_carry_use(instruction);
    if (use & (TAKES_CARRY | SETS_CARRY))
        ptx_emit_plain(instruction, with_carry, 2)->variant = use;
    else if (ptx_take(instruction, "sat"))
        ptx_emit_plain(instruction, use & SUBTRACTS ? subtract_saturating : add_saturating, 2);
    else
        ptx_emit_plain(instruction, use & SUBTRACTS ? subtract : add, 2);
}

static struct ptx_code take_product_part(struct ptx_instruction *instruction) {
    unsigned part = ptx_take_one_of(instruction, PTX_NAMES("lo", "hi", "wide"), PTX_REQUIRED);
    if (part < 2)
        return part ? multiply_high : multiply_low;
    if (instruction->types[0].bits > 32)
        ptx_reject(instruction);
    return instruction->types[0].kind == PTX_SIGNED ? multiply_wide_signed : multiply_wide_unsigned;
}

static void decode_product(struct ptx_instruction *instruction) {
    ptx_emit_plain(instruction, take_product_part(instruction), 2);
}

static void decode_product_and_sum(struct ptx_instruction *instruction) {
    uint8_t use = take_carry_use(instruction);
    struct ptx_code multiply = take_product_part(instruction);
    if (!use) {
        ptx_emit_plain(instruction, multiply, 3);
        return;
    }
    struct ptx_type type = instruction->types[0];
    struct ptx_operand result = ptx_destination(instruction), a = ptx_source(instruction, type);
    struct ptx_operand b = ptx_source(instruction, type), c = ptx_source(instruction, type);
    struct ptx_operand product = ptx_temporary(instruction);
    PTX_EMIT(instruction, multiply, 1, product, a, b);
    PTX_EMIT(instruction, with_carry, 1, result, product, c)->variant = use;
}

static void decode_product_of_24_bits(struct ptx_instruction *instruction) {
    uint8_t half = (uint8_t)ptx_take_one_of(instruction, PTX_NAMES("lo", "hi"), PTX_REQUIRED);
    ptx_emit_plain(instruction, multiply_24, instruction->form->variant)->variant = half;
}

static void decode_dot_product(struct ptx_instruction *instruction) {
    unsigned elements = instruction->form->variant;
    unsigned half =
        elements == 2 ? ptx_take_one_of(instruction, PTX_NAMES("lo", "hi"), PTX_REQUIRED) : 0;
    struct ptx_op *op = ptx_emit_plain(instruction, dot, 3);
    op->variant = (uint8_t)elements;
    op->mode = (uint8_t)(half * 2);
}

const struct ptx_form ptx_integer_forms[] = {
    PTX_FORM("add", PTX_INTEGERS, decode_sum),
    PTX_FORM("addc", PTX_INTEGERS, decode_sum, .variant = TAKES_CARRY),
    PTX_FORM("sub", PTX_INTEGERS, decode_sum, .variant = SUBTRACTS),
    PTX_FORM("subc", PTX_INTEGERS, decode_sum, .variant = SUBTRACTS | TAKES_CARRY),
    PTX_FORM("mul", PTX_INTEGERS, decode_product),
    PTX_FORM("mad", PTX_INTEGERS, decode_product_and_sum),
    PTX_FORM("madc", PTX_INTEGERS, decode_product_and_sum, .variant = TAKES_CARRY),
    PTX_FORM("mul24", PTX_INTEGERS, decode_product_of_24_bits, .variant = 2),
    PTX_FORM("mad24", PTX_INTEGERS, decode_product_of_24_bits, .variant = 3),
    PTX_FORM("dp2a", PTX_INTEGERS, decode_dot_product, .variant = 2),
    PTX_FORM("dp4a", PTX_INTEGERS, decode_dot_product, .variant = 4),
    PTX_SIGNED_FORM("div", quotient_u, quotient_s),
    PTX_SIGNED_FORM("rem", remainder_u, remainder_s),
    PTX_SIGNED_FORM("min", minimum_u, minimum_s),
    PTX_SIGNED_FORM("max", maximum_u, maximum_s),
    PTX_PLAIN_FORM("neg", PTX_INTEGERS, negate, 1),
    PTX_PLAIN_FORM("abs", PTX_INTEGERS, absolute, 1),
    PTX_PLAIN_FORM("sad", PTX_INTEGERS, distance, 3),
    {0},
};
