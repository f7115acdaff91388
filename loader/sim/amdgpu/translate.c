#include "loader/sim/amdgpu/translation.h"
#include "loader/sim/amdgpu/wave.h"

#include <string.h>

void reject(struct translation *translation) {
    if (!translation->problem)
        translation->problem = "unknown instruction";
}

struct step *emit(struct translation *translation, step_function *run) {
    if (translation->step_count == translation->step_capacity) {
        translation->step_capacity = 2 * translation->step_capacity + 32;
        translation->steps =
            sim_resize(translation->steps, translation->step_capacity, sizeof(struct step));
    }
    struct step *step = &translation->steps[translation->step_count++];
    *step = (struct step){.run = run, .location = translation->location};
    return step;
}

struct step *emit_operation(struct translation *translation, const struct operation *operation,
                            struct operand result, const struct operand sources[3]) {
    struct step *step = emit(translation, operation->run);
    step->result = result;
    memcpy(step->sources, sources, sizeof step->sources);
    return step;
}

struct operand temporary(const struct translation *translation, enum temporary which) {
    return (struct operand){.offset = SCALAR_ROW_SIZE + 8 * which,
                            .stride = lane_row_size(&translation->program->budget)};
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void translate_parsed(struct translation *translation) {
    char *name = translation->name;
    if (starts_with(name, "v_cmpx_"))
        memmove(name + strlen("v_cmp"), name + strlen("v_cmpx"), strlen(name + strlen("v_cmp")));
    const struct operation *operation = find_operation(name);
    if (translation->mode & MODE_GPR_INDEX && starts_with(name, "v_")) {
        translate_under_gpr_index(translation);
    } else if (operation) {
        (operation->translate ? operation->translate : translate_arithmetic)(translation,
                                                                             operation);
        translation->ends_trace |= operation->ends_trace;
    } else if (!translate_packed(translation)) {
        reject(translation);
    }
}

static void translate_single(struct translation *translation, const struct syntax *syntax) {
    translation->syntax = *syntax;
    translation->next_operand = 0;
    canonicalize_mnemonic(syntax->mnemonic, translation->name);
    translate_parsed(translation);
    if (operands_left(translation) || !all_modifiers_understood(&translation->syntax))
        reject(translation);
}

static bool reads(const struct syntax *syntax, const char *operand) {
    for (unsigned i = 1; i < syntax->operand_count; i++)
        if (strcmp(syntax->operands[i], operand) == 0)
            return true;
    return false;
}

// Both halves of a dual instruction read before either writes, so where the second reads the
// first's result register, it gets a copy made beforehand.
static void translate_dual(struct translation *translation, const struct syntax *first,
                           const struct syntax *second) {
    if (!first->operand_count || !reads(second, first->operands[0])) {
        translate_single(translation, first);
        translate_single(translation, second);
        return;
    }
    translation->syntax = *first;
    translation->next_operand = 0;
    struct operand overwritten = take_result(translation);
    struct operand copy = temporary(translation, TEMPORARY_STAGED);
    EMIT(translation, "v_mov_b32", copy, overwritten);
    translate_single(translation, first);
    u32 start = translation->step_count;
    translate_single(translation, second);
    for (u32 i = start; i < translation->step_count; i++)
        for (unsigned source = 0; source < 3; source++)
            if (translation->steps[i].sources[source].offset == overwritten.offset)
                translation->steps[i].sources[source] = copy;
}

void translate_instruction(struct translation *translation, char *text) {
    static const char dual_separator[] = " :: ";
    struct syntax first, second;
    char *separator = strstr(text, dual_separator);
    if (separator)
        *separator = '\0';
    parse_syntax(&first, text);
    if (separator) {
        parse_syntax(&second, separator + strlen(dual_separator));
        translate_dual(translation, &first, &second);
    } else {
        translate_single(translation, &first);
    }
}
