// The vector ALU's integer instructions. NAME_clamp is what NAME does under the clamp modifier.
#include "loader/sim/amdgpu/instructions/define.h"

static i64 saturate(i64 value, i64 lowest, i64 highest) {
    return larger(lowest, smaller(value, highest));
}

static i64 median(i64 a, i64 b, i64 c) {
    return saturate(c, smaller(a, b), larger(a, b));
}

static i64 signed_24(u32 value) {
    return sign_extend(value, 24);
}

static u64 unsigned_24(u32 value) {
    return value & 0xffffff;
}

static u64 joined(u32 high, u32 low) {
    return (u64)high << 32 | low;
}

static u32 permuted_byte(u64 bytes, u32 selector) {
    if (selector < 8)
        return bytes >> 8 * selector & 0xff;
    if (selector < 12)
        return bytes >> (16 * (selector - 8) + 15) & 1 ? 0xff : 0;
    return selector == 12 ? 0 : 0xff;
}

static u32 permute_bytes(u64 bytes, u32 selectors) {
    u32 result = 0;
    for (u32 shift = 0; shift < 32; shift += 8)
        result |= permuted_byte(bytes, selectors >> shift & 0xff) << shift;
    return result;
}

static i64 element(u32 packed, u32 shift, u32 width, bool is_signed) {
    return is_signed ? sign_extend(packed >> shift, width) : packed >> shift & low_bits(width);
}

static i64 dot_product(u32 a, u32 b, u32 width, bool is_signed) {
    i64 sum = 0;
    for (u32 shift = 0; shift < 32; shift += width)
        sum += element(a, shift, width, is_signed) * element(b, shift, width, is_signed);
    return sum;
}

static i64 sum_of_differences(u32 a, u32 b, u32 width) {
    i64 sum = 0;
    for (u32 shift = 0; shift < 32; shift += width)
        sum += __builtin_llabs(element(a, shift, width, false) - element(b, shift, width, false));
    return sum;
}

static u32 average_bytes(u32 a, u32 b, u32 rounding) {
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f) + ((a ^ b) & rounding & 0x01010101);
}

// Bit 64 of a signed 65-bit sum.
static bool sum_is_negative(i64 a, i64 b) {
    return (__int128)a + b < 0;
}

#define ARITHMETIC(T, lowest, highest)                                                             \
    VECTOR(v_add_##T, T, T, T, none, (i64)a + b);                                                  \
    VECTOR(v_sub_##T, T, T, T, none, (i64)a - b);                                                  \
    VECTOR(v_add_##T##_clamp, T, T, T, none, saturate((i64)a + b, lowest, highest));               \
    VECTOR(v_sub_##T##_clamp, T, T, T, none, saturate((i64)a - b, lowest, highest));               \
    VECTOR(v_min_##T, T, T, T, none, smaller(a, b));                                               \
    VECTOR(v_max_##T, T, T, T, none, larger(a, b));                                                \
    VECTOR(v_min3_##T, T, T, T, T, smaller(smaller(a, b), c));                                     \
    VECTOR(v_max3_##T, T, T, T, T, larger(larger(a, b), c));                                       \
    VECTOR(v_med3_##T, T, T, T, T, median(a, b, c))

ARITHMETIC(u16, 0, UINT16_MAX);
ARITHMETIC(i16, INT16_MIN, INT16_MAX);
ARITHMETIC(u32, 0, UINT32_MAX);
ARITHMETIC(i32, INT32_MIN, INT32_MAX);

VECTOR(v_subrev_u16, u16, u16, u16, none, b - a);
VECTOR(v_subrev_u32, u32, u32, u32, none, b - a);
VECTOR(v_subrev_u16_clamp, u16, u16, u16, none, b > a ? b - a : 0);
VECTOR(v_subrev_u32_clamp, u32, u32, u32, none, b > a ? b - a : 0);
VECTOR(v_minmax_u32, u32, u32, u32, u32, larger(smaller(a, b), c));
VECTOR(v_minmax_i32, i32, i32, i32, i32, larger(smaller(a, b), c));
VECTOR(v_maxmin_u32, u32, u32, u32, u32, smaller(larger(a, b), c));
VECTOR(v_maxmin_i32, i32, i32, i32, i32, smaller(larger(a, b), c));

VECTOR_CARRY(v_add_co_u32, u32, u32, u32, none, a + b, d < a);
VECTOR_CARRY(v_sub_co_u32, u32, u32, u32, none, a - b, b > a);
VECTOR_CARRY(v_subrev_co_u32, u32, u32, u32, none, b - a, a > b);
VECTOR_CARRY(v_add_co_ci_u32, u32, u32, u32, bit, a + b + c, (u64)a + b + c != d);
VECTOR_CARRY(v_sub_co_ci_u32, u32, u32, u32, bit, a - b - c, (u64)b + c > a);
VECTOR_CARRY(v_subrev_co_ci_u32, u32, u32, u32, bit, b - a - c, (u64)a + c > b);
VECTOR_CARRY(v_mad_u64_u32, u64, u32, u32, u64, ((u64)a * b) + c, d < c);
VECTOR_CARRY(v_mad_i64_i32, u64, i32, i32, i64, (u64)((i64)a * b) + (u64)c,
             sum_is_negative(((i64)a * b), c));

VECTOR(v_mul_lo_u16, u16, u16, u16, none, ((u32)a * b));
VECTOR(v_mul_lo_u32, u32, u32, u32, none, (a * b));
VECTOR(v_mul_hi_u32, u32, u32, u32, none, ((u64)a * b) >> 32);
VECTOR(v_mul_hi_i32, i32, i32, i32, none, ((i64)a * b) >> 32);
VECTOR(v_mul_u32_u24, u32, u32, u32, none, unsigned_24(a) * unsigned_24(b));
VECTOR(v_mul_i32_i24, i32, u32, u32, none, signed_24(a) * signed_24(b));
VECTOR(v_mul_hi_u32_u24, u32, u32, u32, none, unsigned_24(a) * unsigned_24(b) >> 32);
VECTOR(v_mul_hi_i32_i24, i32, u32, u32, none, signed_24(a) * signed_24(b) >> 32);
VECTOR(v_mad_u32_u24, u32, u32, u32, u32, unsigned_24(a) * unsigned_24(b) + c);
VECTOR(v_mad_i32_i24, i32, u32, u32, i32, signed_24(a) * signed_24(b) + c);
VECTOR(v_mad_u16, u16, u16, u16, u16, ((u32)a * b) + c);
VECTOR(v_mad_i16, i16, i16, i16, i16, (a * b) + c);
VECTOR(v_mad_u32_u16, u32, u16, u16, u32, ((u32)a * b) + c);
VECTOR(v_mad_i32_i16, i32, i16, i16, i32, ((i64)a * b) + c);
VECTOR(v_dot2_u32_u16, u32, u32, u32, u32, dot_product(a, b, 16, false) + c);
VECTOR(v_dot2_i32_i16, i32, u32, u32, i32, dot_product(a, b, 16, true) + c);
VECTOR(v_dot4_u32_u8, u32, u32, u32, u32, dot_product(a, b, 8, false) + c);
VECTOR(v_dot4_i32_i8, i32, u32, u32, i32, dot_product(a, b, 8, true) + c);
VECTOR(v_dot8_u32_u4, u32, u32, u32, u32, dot_product(a, b, 4, false) + c);
VECTOR(v_dot8_i32_i4, i32, u32, u32, i32, dot_product(a, b, 4, true) + c);
VECTOR(v_sad_u8, u32, u32, u32, u32, sum_of_differences(a, b, 8) + c);
VECTOR(v_sad_u16, u32, u32, u32, u32, sum_of_differences(a, b, 16) + c);
VECTOR(v_sad_u32, u32, u32, u32, u32, sum_of_differences(a, b, 32) + c);
VECTOR(v_lerp_u8, u32, u32, u32, u32, average_bytes(a, b, c));

#define SHIFTS(N, Count)                                                                           \
    VECTOR(v_mov_b##N, u##N, u##N, none, none, a);                                                 \
    VECTOR(v_lshlrev_b##N, u##N, Count, u##N, none, (u64)b << a % (N));                            \
    VECTOR(v_lshrrev_b##N, u##N, Count, u##N, none, b >> a % (N));                                 \
    VECTOR(v_ashrrev_i##N, i##N, Count, i##N, none, b >> a % (N))

SHIFTS(16, u16);
SHIFTS(32, u32);
SHIFTS(64, u32);

#define LOGIC(N)                                                                                   \
    VECTOR(v_not_b##N, u##N, u##N, none, none, ~a);                                                \
    VECTOR(v_and_b##N, u##N, u##N, u##N, none, (a & b));                                           \
    VECTOR(v_or_b##N, u##N, u##N, u##N, none, a | b);                                              \
    VECTOR(v_xor_b##N, u##N, u##N, u##N, none, a ^ b);                                             \
    VECTOR(v_cndmask_b##N, u##N, u##N, u##N, bit, c ? b : a)

LOGIC(16);
LOGIC(32);

VECTOR(v_xnor_b32, u32, u32, u32, none, ~(a ^ b));
VECTOR(v_or3_b32, u32, u32, u32, u32, a | b | c);
VECTOR(v_xor3_b32, u32, u32, u32, u32, a ^ b ^ c);
VECTOR(v_add3_u32, u32, u32, u32, u32, a + b + c);
VECTOR(v_xad_u32, u32, u32, u32, u32, (a ^ b) + c);
VECTOR(v_and_or_b32, u32, u32, u32, u32, (a & b) | c);
VECTOR(v_lshl_or_b32, u32, u32, u32, u32, a << b % 32 | c);
VECTOR(v_lshl_add_u32, u32, u32, u32, u32, (a << b % 32) + c);
VECTOR(v_lshl_add_u64, u64, u64, u32, u64, (a << b % 8) + c);
VECTOR(v_add_lshl_u32, u32, u32, u32, u32, (a + b) << c % 32);
VECTOR(v_bfe_u32, u32, u32, u32, u32, a >> b % 32 & low_bits(c % 32));
VECTOR(v_bfe_i32, i32, i32, u32, u32, sign_extend((u64)(a >> b % 32), c % 32));
VECTOR(v_bfi_b32, u32, u32, u32, u32, (a & b) | (~a & c));
VECTOR(v_bfm_b32, u32, u32, u32, none, low_bits(a % 32) << b % 32);
VECTOR(v_alignbit_b32, u32, u32, u32, u16, joined(a, b) >> c % 32);
VECTOR(v_alignbyte_b32, u32, u32, u32, u16, joined(a, b) >> c % 4 * 8);
VECTOR(v_perm_b32, u32, u32, u32, u32, permute_bytes(joined(a, b), c));
VECTOR(v_bfrev_b32, u32, u32, none, none, __builtin_bitreverse32(a));
VECTOR(v_clz_i32_u32, i32, u32, none, none, leading_zeros(a, 32));
VECTOR(v_ctz_i32_b32, i32, u32, none, none, trailing_zeros(a));
VECTOR(v_cls_i32, i32, i32, none, none, leading_sign_bits(a, 32));
VECTOR(v_bcnt_u32_b32, u32, u32, u32, none, (u32)__builtin_popcount(a) + b);
VECTOR(v_mbcnt_lo_u32_b32, u32, u32, u32, none,
       (u32)__builtin_popcountll(joined(0, a) & ((1ULL << lane) - 1)) + b);
VECTOR(v_mbcnt_hi_u32_b32, u32, u32, u32, none,
       (u32)__builtin_popcountll(joined(a, 0) & ((1ULL << lane) - 1)) + b);

VECTOR(v_cvt_u32_u16, u32, u16, none, none, a);
VECTOR(v_cvt_i32_i16, i32, i16, none, none, a);
VECTOR(v_cvt_pk_u16_u32, u32, u32, u32, none,
       smaller(b, UINT16_MAX) << 16 | smaller(a, UINT16_MAX));
VECTOR(v_cvt_pk_i16_i32, u32, i32, i32, none,
       (u32)saturate(b, INT16_MIN, INT16_MAX) << 16 | (u16)saturate(a, INT16_MIN, INT16_MAX));
VECTOR(v_sat_pk_u8_i16, u16, i32, none, none,
       saturate(a >> 16, 0, 255) << 8 | saturate((i16)a, 0, 255));

// The abs and neg modifiers: `b` masks the sign and `c` flips it.
VECTOR(change_sign_b32, u32, u32, u32, u32, (a & b) ^ c);
VECTOR(change_sign_b64, u64, u64, u64, u64, (a & b) ^ c);
