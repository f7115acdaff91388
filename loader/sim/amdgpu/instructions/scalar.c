// The scalar ALU. A source that an instruction's text lacks is the old value of its result.
#include "loader/sim/amdgpu/instructions/define.h"

// `condition` is the new SCC. It may use the result `d`; both expressions may use the old `scc`.
#define SCALAR(name, R, A, B, value, condition)                                                    \
    STEP(name) {                                                                                   \
        READ_SOURCES(A, B, none, 0);                                                               \
        __attribute__((unused)) const u32 scc = read_scalar(wave, REGISTER_SCC);                   \
        const R d = (R)(value);                                                                    \
        write_scalar(wave, REGISTER_SCC, condition);                                               \
        write_##R(wave, &step->result, 0, d);                                                      \
    }                                                                                              \
    OPERATION(name, name, TYPES(R, A, B, none))

#define SCALAR_TEST(name, A, B, condition)                                                         \
    STEP(name) {                                                                                   \
        READ_SOURCES(A, B, none, 0);                                                               \
        write_scalar(wave, REGISTER_SCC, condition);                                               \
    }                                                                                              \
    OPERATION(name, name, TYPES(none, A, B, none))

// Saves EXEC, here `b`, in the result, then replaces it.
#define SAVE_EXEC(name, T, value)                                                                  \
    STEP(name) {                                                                                   \
        const struct operand exec = scalar_operand(REGISTER_EXEC);                                 \
        const T a = read_##T(wave, &step->sources[0], 0), b = read_##T(wave, &exec, 0);            \
        const T d = (value);                                                                       \
        write_##T(wave, &step->result, 0, b);                                                      \
        write_##T(wave, &exec, 0, d);                                                              \
        write_scalar(wave, REGISTER_SCC, d != 0);                                                  \
    }                                                                                              \
    OPERATION(name, name, TYPES(T, T, none, none))

// `field` holds the offset in its low half and the width in its high half.
static u64 unsigned_field(u64 value, u32 field, u32 size) {
    u32 width = field >> 16 & 127;
    value >>= field % size;
    return width >= size ? value : value & ((1ULL << width) - 1);
}

static i64 signed_field(i64 value, u32 field, u32 size) {
    return sign_extend((u64)(value >> field % size), (u32)smaller(field >> 16 & 127, size));
}

static u32 magnitude(u32 value) {
    return (i32)value < 0 ? -value : value;
}

SCALAR(s_add_u32, u32, u32, u32, a + b, d < a);
SCALAR(s_sub_u32, u32, u32, u32, a - b, b > a);
SCALAR(s_addc_u32, u32, u32, u32, a + b + scc, (u64)a + b + scc != d);
SCALAR(s_subb_u32, u32, u32, u32, a - b - scc, (u64)b + scc > a);
SCALAR(s_add_i32, i32, i32, i32, (i64)a + b, (i64)a + b != d);
SCALAR(s_sub_i32, i32, i32, i32, (i64)a - b, (i64)a - b != d);
SCALAR(s_addk_i32, i32, i16, i32, (i64)a + b, (i64)a + b != d);
SCALAR(s_lshl1_add_u32, u32, u32, u32, (a << 1) + b, ((u64)a << 1) + b != d);
SCALAR(s_lshl2_add_u32, u32, u32, u32, (a << 2) + b, ((u64)a << 2) + b != d);
SCALAR(s_lshl3_add_u32, u32, u32, u32, (a << 3) + b, ((u64)a << 3) + b != d);
SCALAR(s_lshl4_add_u32, u32, u32, u32, (a << 4) + b, ((u64)a << 4) + b != d);
SCALAR(s_mul_i32, u32, u32, u32, (a * b), scc);
SCALAR(s_mulk_i32, i32, i16, i32, ((i64)a * b), scc);
SCALAR(s_mul_hi_u32, u32, u32, u32, ((u64)a * b) >> 32, scc);
SCALAR(s_mul_hi_i32, i32, i32, i32, ((i64)a * b) >> 32, scc);
SCALAR(s_min_i32, i32, i32, i32, smaller(a, b), a < b);
SCALAR(s_min_u32, u32, u32, u32, smaller(a, b), a < b);
SCALAR(s_max_i32, i32, i32, i32, larger(a, b), a > b);
SCALAR(s_max_u32, u32, u32, u32, larger(a, b), a > b);
SCALAR(s_abs_i32, u32, u32, none, magnitude(a), d != 0);
SCALAR(s_absdiff_i32, u32, u32, u32, magnitude(a - b), d != 0);

SCALAR(s_movk_i32, i32, i16, none, a, scc);
SCALAR(s_cmovk_i32, i32, i16, i32, scc ? a : b, scc);
SCALAR(s_sext_i32_i8, i32, u32, none, sign_extend(a, 8), scc);
SCALAR(s_sext_i32_i16, i32, u32, none, sign_extend(a, 16), scc);
SCALAR(s_pack_ll_b32_b16, u32, u32, u32, (a & 0xffff) | b << 16, scc);
SCALAR(s_pack_lh_b32_b16, u32, u32, u32, (a & 0xffff) | (b & 0xffff0000), scc);
SCALAR(s_pack_hl_b32_b16, u32, u32, u32, a >> 16 | b << 16, scc);
SCALAR(s_pack_hh_b32_b16, u32, u32, u32, a >> 16 | (b & 0xffff0000), scc);
SCALAR(s_cls_i32, i32, i32, none, leading_sign_bits(a, 32), scc);
SCALAR(s_cls_i32_i64, i32, i64, none, leading_sign_bits(a, 64), scc);

#define LOGIC(name, value)                                                                         \
    SCALAR(s_##name##_b32, u32, u32, u32, value, d != 0);                                          \
    SCALAR(s_##name##_b64, u64, u64, u64, value, d != 0);                                          \
    SAVE_EXEC(s_##name##_saveexec_b32, u32, value);                                                \
    SAVE_EXEC(s_##name##_saveexec_b64, u64, value)

LOGIC(and, (a & b));
LOGIC(or, a | b);
LOGIC(xor, a ^ b);
LOGIC(nand, ~(a &b));
LOGIC(nor, ~(a | b));
LOGIC(xnor, ~(a ^ b));
LOGIC(and_not1, (a & ~b));
LOGIC(or_not1, a | ~b);

#define BIT_OPERATIONS(N)                                                                          \
    SCALAR(s_mov_b##N, u##N, u##N, none, a, scc);                                                  \
    SCALAR(s_cmov_b##N, u##N, u##N, u##N, scc ? a : b, scc);                                       \
    SCALAR(s_cselect_b##N, u##N, u##N, u##N, scc ? a : b, scc);                                    \
    SCALAR(s_not_b##N, u##N, u##N, none, ~a, d != 0);                                              \
    SCALAR(s_brev_b##N, u##N, u##N, none, __builtin_bitreverse##N(a), scc);                        \
    SCALAR(s_lshl_b##N, u##N, u##N, u32, a << b % (N), d != 0);                                    \
    SCALAR(s_lshr_b##N, u##N, u##N, u32, a >> b % (N), d != 0);                                    \
    SCALAR(s_ashr_i##N, i##N, i##N, u32, a >> b % (N), d != 0);                                    \
    SCALAR(s_bfm_b##N, u##N, u32, u32, ((1ULL << a % (N)) - 1) << b % (N), scc);                   \
    SCALAR(s_bfe_u##N, u##N, u##N, u32, unsigned_field(a, b, N), d != 0);                          \
    SCALAR(s_bfe_i##N, i##N, i##N, u32, signed_field(a, b, N), d != 0);                            \
    SCALAR(s_bitset0_b##N, u##N, u32, u##N, (b & ~(1ULL << a % (N))), scc);                        \
    SCALAR(s_bitset1_b##N, u##N, u32, u##N, b | 1ULL << a % (N), scc);                             \
    SCALAR(s_bcnt0_i32_b##N, i32, u##N, none, (N) - __builtin_popcountll(a), d != 0);              \
    SCALAR(s_bcnt1_i32_b##N, i32, u##N, none, __builtin_popcountll(a), d != 0);                    \
    SCALAR(s_ff0_i32_b##N, i32, u##N, none, trailing_zeros((u##N) ~a), scc);                       \
    SCALAR(s_ctz_i32_b##N, i32, u##N, none, trailing_zeros(a), scc);                               \
    SCALAR(s_clz_i32_u##N, i32, u##N, none, leading_zeros(a, N), scc);                             \
    SAVE_EXEC(s_and_not0_saveexec_b##N, u##N, (~a & b));                                           \
    SAVE_EXEC(s_or_not0_saveexec_b##N, u##N, ~a | b);                                              \
    SCALAR_TEST(s_bitcmp0_b##N, u##N, u32, !(a >> b % (N) & 1));                                   \
    SCALAR_TEST(s_bitcmp1_b##N, u##N, u32, a >> b % (N) & 1)

BIT_OPERATIONS(32);
BIT_OPERATIONS(64);

#define COMPARISON(name, condition)                                                                \
    SCALAR_TEST(s_cmp_##name##_i32, i32, i32, condition);                                          \
    SCALAR_TEST(s_cmp_##name##_u32, u32, u32, condition);                                          \
    SCALAR_TEST(s_cmpk_##name##_i32, i32, i16, condition);                                         \
    SCALAR_TEST(s_cmpk_##name##_u32, u32, u16, condition)

COMPARISON(eq, a == b);
COMPARISON(lg, a != b);
COMPARISON(lt, a < b);
COMPARISON(le, a <= b);
COMPARISON(gt, a > b);
COMPARISON(ge, a >= b);
SCALAR_TEST(s_cmp_eq_u64, u64, u64, a == b);
SCALAR_TEST(s_cmp_lg_u64, u64, u64, a != b);
