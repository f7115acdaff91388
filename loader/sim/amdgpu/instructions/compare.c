// Vector comparisons. Each writes a lane mask in which inactive lanes are 0.
#include "loader/sim/amdgpu/instructions/define.h"

#define COMPARE(name, A, B, condition)                                                             \
    STEP(name) {                                                                                   \
        u64 mask = 0;                                                                              \
        FOR_EACH_LANE_IN(lane, active_lanes(wave)) {                                               \
            READ_SOURCES(A, B, none, lane);                                                        \
            mask |= (u64)(condition) << lane;                                                      \
        }                                                                                          \
        write_mask(wave, step->result.offset, mask);                                               \
    }                                                                                              \
    OPERATION(name, name, TYPES(bit, A, B, none))

#define ORDERED(T)                                                                                 \
    COMPARE(v_cmp_f_##T, T, T, false);                                                             \
    COMPARE(v_cmp_t_##T, T, T, true);                                                              \
    COMPARE(v_cmp_eq_##T, T, T, a == b);                                                           \
    COMPARE(v_cmp_lt_##T, T, T, a < b);                                                            \
    COMPARE(v_cmp_le_##T, T, T, a <= b);                                                           \
    COMPARE(v_cmp_gt_##T, T, T, a > b);                                                            \
    COMPARE(v_cmp_ge_##T, T, T, a >= b)

ORDERED(u16);
ORDERED(i16);
ORDERED(u32);
ORDERED(i32);
ORDERED(u64);
ORDERED(i64);
ORDERED(f16);
ORDERED(f32);
ORDERED(f64);

COMPARE(v_cmp_ne_u16, u16, u16, a != b);
COMPARE(v_cmp_ne_i16, i16, i16, a != b);
COMPARE(v_cmp_ne_u32, u32, u32, a != b);
COMPARE(v_cmp_ne_i32, i32, i32, a != b);
COMPARE(v_cmp_ne_u64, u64, u64, a != b);
COMPARE(v_cmp_ne_i64, i64, i64, a != b);

// Classes count from signalling NaN, quiet NaN and minus infinity up to plus infinity.
static u32 float_class(u64 bits, u32 size, u32 fraction_size) {
    u64 fraction = bits & ((1ULL << fraction_size) - 1);
    u32 all_ones = low_bits(size - 1 - fraction_size);
    u32 exponent = (u32)(bits >> fraction_size) & all_ones;
    if (exponent == all_ones && fraction)
        return (u32)(fraction >> (fraction_size - 1));
    u32 rank = exponent == all_ones ? 3 : exponent ? 2 : fraction != 0;
    return bits >> (size - 1) ? 5 - rank : 6 + rank;
}

#define FLOAT_COMPARISONS(N, fraction_size, Classes)                                               \
    COMPARE(v_cmp_lg_f##N, f##N, f##N, __builtin_islessgreater(a, b));                             \
    COMPARE(v_cmp_nlg_f##N, f##N, f##N, !__builtin_islessgreater(a, b));                           \
    COMPARE(v_cmp_o_f##N, f##N, f##N, !__builtin_isunordered(a, b));                               \
    COMPARE(v_cmp_u_f##N, f##N, f##N, __builtin_isunordered(a, b));                                \
    COMPARE(v_cmp_neq_f##N, f##N, f##N, a != b);                                                   \
    COMPARE(v_cmp_nlt_f##N, f##N, f##N, !(a < b));                                                 \
    COMPARE(v_cmp_nle_f##N, f##N, f##N, !(a <= b));                                                \
    COMPARE(v_cmp_ngt_f##N, f##N, f##N, !(a > b));                                                 \
    COMPARE(v_cmp_nge_f##N, f##N, f##N, !(a >= b));                                                \
    COMPARE(v_cmp_class_f##N, f##N, Classes,                                                       \
            b >> float_class(__builtin_bit_cast(u##N, a), N, fraction_size) & 1)

FLOAT_COMPARISONS(16, 10, u16);
FLOAT_COMPARISONS(32, 23, u32);
FLOAT_COMPARISONS(64, 52, u32);
