// Instructions and modifiers by which lanes read each other's registers.
#include "loader/sim/amdgpu/instructions/define.h"
#include "loader/sim/amdgpu/translation.h"

STEP(v_readlane_b32) {
    u32 lane = read_u32(wave, &step->sources[1], 0) & (wave->lane_count - 1);
    write_u32(wave, &step->result, 0, read_u32(wave, &step->sources[0], lane));
}
OPERATION(v_readlane_b32, v_readlane_b32, TYPES(u32, u32, u32, none));

STEP(v_writelane_b32) {
    u32 lane = read_u32(wave, &step->sources[1], 0) & (wave->lane_count - 1);
    write_u32(wave, &step->result, lane, read_u32(wave, &step->sources[0], 0));
}
OPERATION(v_writelane_b32, v_writelane_b32, TYPES(u32, u32, u32, none));

STEP(v_readfirstlane_b32) {
    u64 lane = (u64)larger(trailing_zeros(active_lanes(wave)), 0);
    write_u32(wave, &step->result, 0, read_u32(wave, &step->sources[0], lane));
}
OPERATION(v_readfirstlane_b32, v_readfirstlane_b32, TYPES(u32, u32, none, none));

// How a step treats the lanes it cannot read. Unless it skips, the reader gets 0.
enum { READS_INACTIVE = 1, SKIPS_UNREADABLE = 2, NO_LANE = 64 };

typedef u32 lane_choice(struct wave *wave, const struct step *step, u32 lane);

// Gives each of `readers` the first source of the lane it chooses. Returns those written.
static inline u64 gather(struct wave *wave, const struct step *step, u64 readers,
                         lane_choice *choose) {
    u32 values[64];
    u64 readable = step->detail & READS_INACTIVE ? ~0ULL : active_lanes(wave);
    FOR_EACH_LANE_IN(lane, readers) {
        u32 from = choose(wave, step, (u32)lane);
        bool can_read = from < wave->lane_count && readable >> from & 1;
        values[lane] = can_read ? read_u32(wave, &step->sources[0], from) : 0;
        if (!can_read && step->detail & SKIPS_UNREADABLE)
            readers &= ~(1ULL << lane);
    }
    FOR_EACH_LANE_IN(lane, readers) {
        write_u32(wave, &step->result, lane, values[lane]);
    }
    return readers;
}

#define GATHER(name, choice, translate)                                                            \
    STEP(name) {                                                                                   \
        gather(wave, step, active_lanes(wave), choice);                                            \
    }                                                                                              \
    OPERATION(name, name, translate)

// On RDNA 3 a permutation stays within 32 lanes.
static u32 addressed_lane(struct wave *wave, const struct step *step, u32 lane) {
    u32 reach = wave->program->gpu->family == CDNA3 ? 64 : 32;
    u32 address = read_u32(wave, &step->sources[1], lane) + (u32)step->sources[2].constant;
    return (lane & ~(reach - 1)) | address / 4 % reach;
}

static void translate_permute(struct translation *translation, const struct operation *operation) {
    struct operand result = take_result(translation);
    struct operand address = take_operand(translation, TYPE_u32);
    struct operand sources[3] = {
        take_operand(translation, TYPE_u32), address,
        constant_operand((u64)take_number(&translation->syntax, "offset", 0))};
    emit_operation(translation, operation, result, sources);
}
GATHER(ds_bpermute_b32, addressed_lane, translate_permute);

STEP(ds_permute_b32) {
    u32 values[64] = {0};
    FOR_EACH_LANE_IN(lane, active_lanes(wave)) {
        values[addressed_lane(wave, step, (u32)lane)] = read_u32(wave, &step->sources[0], lane);
    }
    FOR_EACH_LANE_IN(lane, active_lanes(wave)) {
        write_u32(wave, &step->result, lane, values[lane]);
    }
}
OPERATION(ds_permute_b32, ds_permute_b32, translate_permute);

static u32 within_quad(u32 lane, u32 selectors) {
    return (lane & ~3U) | (selectors >> 2 * (lane % 4) & 3);
}

enum { SWIZZLE_QUADS = 0x8000, SWIZZLE_OTHER_MODES = 0xc000 };

static u32 swizzled_lane(struct wave *wave, const struct step *step, u32 lane) {
    u32 pattern = read_u32(wave, &step->sources[1], lane);
    if (pattern & SWIZZLE_QUADS)
        return within_quad(lane, pattern);
    return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
}

static void translate_swizzle(struct translation *translation, const struct operation *operation) {
    u32 pattern = translation->first_word & 0xffff;
    take_modifier(&translation->syntax, "offset");
    if (pattern >= SWIZZLE_OTHER_MODES)
        reject(translation);
    struct operand result = take_result(translation);
    struct operand sources[3] = {take_operand(translation, TYPE_u32), constant_operand(pattern)};
    emit_operation(translation, operation, result, sources);
}
GATHER(ds_swizzle_b32, swizzled_lane, translate_swizzle);

static u32 within_row(struct wave *wave, const struct step *step, u32 lane) {
    u32 selectors = read_u32(wave, &step->sources[lane % 16 < 8 ? 1 : 2], 0);
    return (lane & ~15U) | (selectors >> 4 * (lane % 8) & 15);
}

static u32 within_other_row(struct wave *wave, const struct step *step, u32 lane) {
    return within_row(wave, step, lane) ^ 16;
}

static u32 in_other_half(struct wave *wave, const struct step *step, u32 lane) {
    (void)step;
    return (lane ^ 32) % wave->lane_count;
}

// Here op_sel holds the fetch-inactive and bound-control flags.
static void translate_permlane(struct translation *translation, const struct operation *operation) {
    u32 flags = take_list(&translation->syntax, "op_sel", 1, 0);
    struct operand result = take_result(translation), sources[3] = {0};
    for (unsigned i = 0; i < 3 && operands_left(translation); i++)
        sources[i] = take_operand(translation, TYPE_u32);
    bool always_reads = flags & 1 || strstr(operation->name, "64");
    emit_operation(translation, operation, result, sources)->detail =
        (always_reads ? READS_INACTIVE : 0) | (flags & 2 ? 0 : SKIPS_UNREADABLE);
}
GATHER(v_permlane16_b32, within_row, translate_permlane);
GATHER(v_permlanex16_b32, within_other_row, translate_permlane);
GATHER(v_permlane64_b32, in_other_half, translate_permlane);

// The DPP patterns: the lane that `lane` reads, given the modifier's number `n`.
#define PATTERN(name, source)                                                                      \
    static u32 name(u32 lane, __attribute__((unused)) u32 n) {                                     \
        __attribute__((unused)) const u32 row = lane & ~15U, column = lane % 16;                   \
        return source;                                                                             \
    }

PATTERN(within_eight, (lane & ~7U) | (n >> 3 * (lane % 8) & 7))
PATTERN(row_shl, column + n < 16 ? lane + n : NO_LANE)
PATTERN(row_shr, column >= n ? lane - n : NO_LANE)
PATTERN(row_ror, row | (column - n) % 16)
PATTERN(row_mirror, lane ^ 15)
PATTERN(row_half_mirror, lane ^ 7)
PATTERN(row_share, row | n)
PATTERN(row_xmask, lane ^ n)
PATTERN(row_bcast, lane <= n ? NO_LANE : n == 15 ? row - 1 : n)
PATTERN(wave_shl, lane + 1)
PATTERN(wave_shr, lane - 1)
PATTERN(wave_rol, (lane + 1) % 64)
PATTERN(wave_ror, (lane - 1) % 64)

static const struct pattern {
    const char *modifier;
    u32 (*source_lane)(u32 lane, u32 number);
    unsigned item_width; // if the modifier's value is a list
} patterns[] = {
    {"quad_perm", within_quad, 2},
    {"dpp8", within_eight, 3},
    {"row_shl", row_shl, 0},
    {"row_shr", row_shr, 0},
    {"row_ror", row_ror, 0},
    {"row_mirror", row_mirror, 0},
    {"row_half_mirror", row_half_mirror, 0},
    {"row_share", row_share, 0},
    {"row_newbcast", row_share, 0},
    {"row_xmask", row_xmask, 0},
    {"row_bcast", row_bcast, 0},
    {"wave_shl", wave_shl, 0},
    {"wave_shr", wave_shr, 0},
    {"wave_rol", wave_rol, 0},
    {"wave_ror", wave_ror, 0},
};

// The second source holds the pattern's index above its number, and the third the enabled lanes.
static u32 patterned_lane(struct wave *wave, const struct step *step, u32 lane) {
    u64 pattern = read_u64(wave, &step->sources[1], lane);
    return patterns[pattern >> 32].source_lane(lane, (u32)pattern);
}

STEP(exchange_lanes) {
    u64 active = active_lanes(wave), readers = active & step->sources[2].constant;
    // The source may be a pair of registers.
    struct step upper = *step;
    upper.result = operand_at(step->result, 4);
    upper.sources[0] = operand_at(step->sources[0], 4);
    gather(wave, &upper, readers, patterned_lane);
    write_mask(wave, REGISTER_SAVED_EXEC, active);
    write_mask(wave, REGISTER_EXEC, gather(wave, step, readers, patterned_lane));
}

static u64 take_enabled_lanes(struct syntax *syntax) {
    long rows = take_number(syntax, "row_mask", 15), banks = take_number(syntax, "bank_mask", 15);
    u64 enabled = 0;
    for (unsigned lane = 0; lane < 64; lane++)
        enabled |= (u64)(rows >> lane / 16 & banks >> lane / 4 % 4 & 1) << lane;
    return enabled;
}

static void emit_exchange(struct translation *translation, u64 index, struct operand *source) {
    struct syntax *syntax = &translation->syntax;
    const struct pattern *pattern = &patterns[index];
    u32 number = pattern->item_width ? take_list(syntax, pattern->modifier, pattern->item_width, 0)
                                     : (u32)take_number(syntax, pattern->modifier, 0);
    bool reads_zero = take_modifier(syntax, "bound_ctrl") || pattern->source_lane == within_eight;
    struct step *step = emit(translation, exchange_lanes);
    step->result = temporary(translation, TEMPORARY_SOURCE_0);
    step->sources[0] = *source;
    step->sources[1] = constant_operand(index << 32 | number);
    step->sources[2] = constant_operand(take_enabled_lanes(syntax));
    step->detail =
        (take_modifier(syntax, "fi") ? READS_INACTIVE : 0) | (reads_zero ? 0 : SKIPS_UNREADABLE);
    *source = step->result;
}

bool begin_lane_exchange(struct translation *translation, struct operand *source) {
    for (u64 i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        if (take_modifier(&translation->syntax, patterns[i].modifier)) {
            emit_exchange(translation, i, source);
            return true;
        }
    }
    return false;
}

void end_lane_exchange(struct translation *translation) {
    EMIT(translation, "s_mov_b64", scalar_operand(REGISTER_EXEC),
         scalar_operand(REGISTER_SAVED_EXEC));
}
