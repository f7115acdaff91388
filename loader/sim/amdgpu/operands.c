// The text of operands: registers, constants, and the signs and brackets around them.
#include "loader/sim/amdgpu/translation.h"
#include "loader/sim/amdgpu/wave.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const struct named_operand {
    const char *name;
    struct operand operand;
} named_operands[] = {
    {"vcc_hi", {.offset = REGISTER_VCC + 4}},
    {"vcc", {.offset = REGISTER_VCC}},
    {"exec_hi", {.offset = REGISTER_EXEC + 4}},
    {"exec", {.offset = REGISTER_EXEC}},
    {"m0", {.offset = REGISTER_M0}},
    {"null", {.offset = REGISTER_ZERO}},
    {"off", {.offset = REGISTER_ZERO}},
    {"src_scc", {.offset = REGISTER_SCC}},
    {"src_shared_base", {.offset = REGISTER_ZERO, .constant = LDS_APERTURE}},
    {"src_shared_limit", {.offset = REGISTER_ZERO, .constant = LDS_APERTURE + UINT32_MAX}},
    {"src_private_base", {.offset = REGISTER_ZERO, .constant = SCRATCH_APERTURE}},
    {"src_private_limit", {.offset = REGISTER_ZERO, .constant = SCRATCH_APERTURE + UINT32_MAX}},
};

static bool skip(const char **text, const char *prefix) {
    const char *rest = *text;
    while (*prefix)
        if (*rest++ != *prefix++)
            return false;
    *text = rest;
    return true;
}

static u64 float_constant(f64 value, enum type type) {
    if (type == TYPE_f16)
        return __builtin_bit_cast(u16, (f16)value);
    if (type_size(type) < 8)
        return __builtin_bit_cast(u32, (f32)value);
    // Hardware's 1/(2 pi) is not the double nearest to the digits printed for it.
    return value > 0.15 && value < 0.16 ? 0x3fc45f306dc9c882 : __builtin_bit_cast(u64, value);
}

// The fractions among the inline constants, spelled out so that the host's locale cannot matter.
static f64 inline_fraction(const char *text) {
    f64 sign = skip(&text, "-") ? -1 : 1;
    if (skip(&text, "0.5"))
        return sign * 0.5;
    return skip(&text, "0.159") ? 0.15915494309189532 : sign * (*text - '0');
}

// Inline integers are printed in decimal and 32-bit literals in hexadecimal.
static u64 parse_constant(const char *text, enum type type) {
    if (strchr(text, '.'))
        return float_constant(inline_fraction(text), type);
    u64 value = strtoull(text, NULL, 0);
    if (strncmp(text, "0x", 2) != 0 || value > UINT32_MAX)
        return value;
    return type == TYPE_f64 ? value << 32 : type == TYPE_i64 ? (u64)(i32)value : value;
}

struct register_bank {
    const char *prefix;
    u32 offset, count, stride;
};

static bool parse_register(struct translation *translation, const char *text,
                           const struct register_bank *bank, struct written_operand *operand) {
    if (!skip(&text, bank->prefix))
        return false;
    skip(&text, "[");
    if (!isdigit((unsigned char)*text))
        return false;
    char *end;
    u64 first = strtoul(text, &end, 10);
    u64 last = *end == ':' ? strtoul(end + 1, &end, 10) : first;
    if (last >= bank->count) {
        translation->problem = "a register beyond those that the kernel descriptor asks for";
        return true;
    }
    operand->names_half = *end == '.';
    u32 half = operand->names_half && end[1] == 'h' ? 2 : 0;
    operand->place = (struct operand){bank->offset + 4 * (u32)first + half, bank->stride, 0};
    return true;
}

static void parse_place(struct translation *translation, const char *text, enum type type,
                        struct written_operand *operand) {
    const struct register_budget *budget = &translation->program->budget;
    const struct register_bank banks[] = {
        {"v", FIRST_VGPR, budget->vgprs, lane_row_size(budget)},
        {"s", 0, budget->sgprs, 0},
        {"a", FIRST_VGPR + 4 * budget->vgprs, budget->agprs, lane_row_size(budget)},
        {"ttmp", REGISTER_TTMP, 16, 0},
    };
    if (isdigit((unsigned char)text[*text == '-'])) {
        operand->place = constant_operand(parse_constant(text, type));
        return;
    }
    for (size_t i = 0; i < sizeof banks / sizeof *banks; i++)
        if (parse_register(translation, text, &banks[i], operand))
            return;
    for (size_t i = 0; i < sizeof named_operands / sizeof *named_operands; i++) {
        if (skip(&text, named_operands[i].name)) {
            operand->place = named_operands[i].operand;
            return;
        }
    }
    reject(translation);
}

struct written_operand take_written_operand(struct translation *translation, enum type type) {
    struct written_operand operand = {.place = constant_operand(0)};
    if (!operands_left(translation)) {
        reject(translation);
        return operand;
    }
    const char *text = translation->syntax.operands[translation->next_operand++];
    operand.sign_extended = skip(&text, "sext(");
    operand.negated =
        skip(&text, "neg(") || (*text && !isdigit((unsigned char)text[1]) && skip(&text, "-"));
    operand.absolute = skip(&text, "|");
    skip(&text, "lit(");
    parse_place(translation, text, type, &operand);
    return operand;
}

struct operand take_operand(struct translation *translation, enum type type) {
    struct written_operand operand = take_written_operand(translation, type);
    if (operand.negated || operand.absolute || operand.sign_extended)
        reject(translation);
    return operand.place;
}

struct written_operand take_written_result(struct translation *translation) {
    struct written_operand result = take_written_operand(translation, TYPE_none);
    if (result.place.offset == REGISTER_ZERO || result.place.offset == REGISTER_SCC)
        result.place = scalar_operand(REGISTER_DISCARD);
    return result;
}

struct operand take_result(struct translation *translation) {
    return take_written_result(translation).place;
}

u32 end_of_registers(const struct translation *translation, struct operand operand) {
    const struct register_budget *budget = &translation->program->budget;
    if (operand.stride)
        return SCALAR_ROW_SIZE + lane_row_size(budget);
    return operand.offset < REGISTER_VCC ? 4 * budget->sgprs : SCALAR_ROW_SIZE;
}

void require_registers(struct translation *translation, struct operand operand, u32 size) {
    if (operand.offset + size > end_of_registers(translation, operand))
        reject(translation);
}
