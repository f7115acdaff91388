// setp, set and slct. The variant is the set of relations that make the comparison true.
#include "loader/sim/ptx/decode.h"
#include "loader/sim/ptx/execute.h"
#include "loader/sim/ptx/floating.h"

enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

static bool holds(const struct ptx_op *op, double a, double b) {
    return op->variant & (a < b ? LESS : a == b ? EQUAL : a > b ? GREATER : UNORDERED);
}

// Integers have a formula for "equal" and one for "less"; the mode negates it.
PTX_FORMULA(static, equal, !((a ^ b) << op->unused_bits) ^ op->mode);
PTX_FORMULA(static, less_unsigned, (a << op->unused_bits < b << op->unused_bits) ^ op->mode);
PTX_FORMULA(static, less_signed,
            ((int64_t)(a << op->unused_bits) < (int64_t)(b << op->unused_bits)) ^ op->mode);
PTX_FORMULA(static, compare_doubles, holds(op, ptx_double(a), ptx_double(b)));
PTX_FORMULA(static, compare_singles, holds(op, ptx_single(a), ptx_single(b)));
// The mode is where the values lie in their registers.
PTX_FORMULA(static, compare_floats,
            holds(op, ptx_float_source(op, a >> op->mode), ptx_float_source(op, b >> op->mode)));

struct comparison {
    uint8_t relations;
    bool flushes;
    struct ptx_operand a, b;
    const struct ptx_code *combination; // with the predicate c, if any
    struct ptx_operand c;
};

static uint8_t take_relations(struct ptx_instruction *instruction) {
    enum { NUMBERS = LESS | EQUAL | GREATER, FIRST_UNSIGNED = 15 };
    static const uint8_t unsigned_relations[] = {LESS, LESS | EQUAL, GREATER, GREATER | EQUAL};
    unsigned index =
        ptx_take_one_of(instruction,
                        PTX_NAMES(PTX_DEFAULT, "lt", "eq", "le", "gt", "ne", "ge", "num", "nan",
                                  "ltu", "equ", "leu", "gtu", "neu", "geu", "lo", "ls", "hi", "hs"),
                        PTX_REQUIRED);
    if (instruction->types[1].kind < PTX_FLOAT && index >= NUMBERS && index < FIRST_UNSIGNED)
        ptx_reject(instruction);
    return index < FIRST_UNSIGNED ? (uint8_t)index : unsigned_relations[index - FIRST_UNSIGNED];
}

static struct comparison parse_comparison(struct ptx_instruction *instruction) {
    static const struct ptx_code *const combinations[] = {NULL, &ptx_and, &ptx_or, &ptx_xor};
    struct comparison comparison = {.relations = take_relations(instruction)};
    ptx_emit_fp64_count(instruction);
    comparison.flushes = ptx_take(instruction, "ftz");
    comparison.combination =
        combinations[ptx_take_one_of(instruction, PTX_NAMES(PTX_DEFAULT, "and", "or", "xor"), 0)];
    comparison.a = ptx_source(instruction, instruction->types[1]);
    comparison.b = ptx_source(instruction, instruction->types[1]);
    if (comparison.combination)
        comparison.c = ptx_source(instruction, (struct ptx_type){PTX_PREDICATE, 1, false});
    return comparison;
}

static void emit_integer_test(struct ptx_instruction *instruction, struct ptx_operand result,
                              const struct comparison *comparison) {
    bool negated = __builtin_popcount(comparison->relations) == 2;
    unsigned relation =
        negated ? comparison->relations ^ (LESS | EQUAL | GREATER) : comparison->relations;
    struct ptx_code less = instruction->types[1].kind == PTX_SIGNED ? less_signed : less_unsigned;
    struct ptx_operand left = relation == GREATER ? comparison->b : comparison->a;
    struct ptx_operand right = relation == GREATER ? comparison->a : comparison->b;
    PTX_EMIT(instruction, relation == EQUAL ? equal : less, 1, result, left, right)->mode = negated;
}

static void emit_test(struct ptx_instruction *instruction, struct ptx_operand result,
                      const struct comparison *comparison, uint8_t shift) {
    struct ptx_type type = instruction->types[1];
    if (type.kind < PTX_FLOAT) {
        emit_integer_test(instruction, result, comparison);
        return;
    }
    struct ptx_code code = comparison->flushes || type.bits == 16 ? compare_floats
                           : type.bits == 32                      ? compare_singles
                                                                  : compare_doubles;
    struct ptx_op *op = PTX_EMIT(instruction, code, 1, result, comparison->a, comparison->b);
    op->type = type;
    op->variant = comparison->relations;
    op->flushes = comparison->flushes;
    op->mode = shift;
}

static struct ptx_operand combine(struct ptx_instruction *instruction, struct ptx_operand test,
                                  const struct comparison *comparison) {
    if (!comparison->combination)
        return test;
    struct ptx_operand result = ptx_temporary(instruction);
    PTX_EMIT(instruction, *comparison->combination, 1, result, test, comparison->c);
    return result;
}

// The second result is about the negated test or, for pairs, about the upper halves.
static void decode_set_predicate(struct ptx_instruction *instruction) {
    struct ptx_operand first = ptx_destination(instruction),
                       second = ptx_second_destination(instruction);
    struct comparison comparison = parse_comparison(instruction);
    if (!comparison.combination && second.reg == PTX_SINK) {
        emit_test(instruction, first, &comparison, 0);
        return;
    }
    struct ptx_operand test = ptx_temporary(instruction), other = {test.reg, 1};
    emit_test(instruction, test, &comparison, 0);
    if (instruction->types[1].is_pair)
        emit_test(instruction, other = ptx_temporary(instruction), &comparison, 16);
    test = combine(instruction, test, &comparison);
    other = combine(instruction, other, &comparison);
    PTX_EMIT(instruction, ptx_move, 1, first, test);
    PTX_EMIT(instruction, ptx_move, 1, second, other);
}

static void decode_set(struct ptx_instruction *instruction) {
    struct ptx_type type = instruction->types[0];
    if (type.is_pair || instruction->types[1].is_pair || type.kind == PTX_PREDICATE)
        ptx_reject(instruction);
    struct ptx_operand result = ptx_destination(instruction), test = ptx_temporary(instruction);
    struct comparison comparison = parse_comparison(instruction);
    emit_test(instruction, test, &comparison, 0);
    test = combine(instruction, test, &comparison);
    uint64_t truth = type.kind >= PTX_FLOAT ? ptx_float_bits(1, type, PTX_NEAREST) : UINT64_MAX;
    PTX_EMIT(instruction, ptx_select, 1, result, {PTX_ZERO, truth}, {PTX_ZERO, 0}, test);
}

static void decode_select_by_sign(struct ptx_instruction *instruction) {
    struct ptx_operand result = ptx_destination(instruction), test = ptx_temporary(instruction);
    struct ptx_operand a = ptx_source(instruction, instruction->types[0]);
    struct ptx_operand b = ptx_source(instruction, instruction->types[0]);
    struct comparison comparison = {.relations = GREATER | EQUAL,
                                    .flushes = ptx_take(instruction, "ftz")};
    comparison.a = ptx_source(instruction, instruction->types[1]);
    emit_test(instruction, test, &comparison, 0);
    PTX_EMIT(instruction, ptx_select, 1, result, a, b, test);
}

const struct ptx_form ptx_comparison_forms[] = {
    PTX_FORM("setp", PTX_INTEGERS | PTX_FLOATS, decode_set_predicate),
    PTX_FORM("set", PTX_INTEGERS | PTX_FLOATS, decode_set),
    PTX_FORM("slct", PTX_INTEGERS | PTX_FLOATS, decode_select_by_sign),
    {0},
};
