// Conversions to, from and between floating-point types.
#include "loader/sim/amdgpu/instructions/define.h"

#include <math.h>

// Brings a value into an integer type's range. NaN becomes 0.
static f64 within(f64 value, f64 lowest, f64 highest) {
    return isnan(value) ? 0 : value < lowest ? lowest : value > highest ? highest : value;
}

static u32 half_bits(f16 value) {
    return __builtin_bit_cast(u16, value);
}

static u32 half_bits_toward_zero(f32 value) {
    f16 nearest = (f16)value;
    return half_bits(nearest) - (fabsf(nearest) > fabsf(value));
}

static u32 with_byte(u32 word, u32 position, u32 byte) {
    return (word & ~(0xffU << 8 * position)) | byte << 8 * position;
}

#define CONVERSIONS(Float, Integer, lowest, highest)                                               \
    VECTOR(v_cvt_##Float##_##Integer, Float, Integer, none, none, a);                              \
    VECTOR(v_cvt_##Integer##_##Float, Integer, Float, none, none, within(a, lowest, highest))

CONVERSIONS(f16, u16, 0, UINT16_MAX);
CONVERSIONS(f16, i16, INT16_MIN, INT16_MAX);
CONVERSIONS(f32, u32, 0, UINT32_MAX);
CONVERSIONS(f32, i32, INT32_MIN, INT32_MAX);
CONVERSIONS(f64, u32, 0, UINT32_MAX);
CONVERSIONS(f64, i32, INT32_MIN, INT32_MAX);

VECTOR(v_cvt_f16_f32, f16, f32, none, none, a);
VECTOR(v_cvt_f32_f16, f32, f16, none, none, a);
VECTOR(v_cvt_f32_f64, f32, f64, none, none, a);
VECTOR(v_cvt_f64_f32, f64, f32, none, none, a);
VECTOR(v_cvt_f32_ubyte0, f32, u32, none, none, a & 0xff);
VECTOR(v_cvt_f32_ubyte1, f32, u32, none, none, a >> 8 & 0xff);
VECTOR(v_cvt_f32_ubyte2, f32, u32, none, none, a >> 16 & 0xff);
VECTOR(v_cvt_f32_ubyte3, f32, u32, none, none, a >> 24);
VECTOR(v_cvt_floor_i32_f32, i32, f32, none, none, within(floor(a), INT32_MIN, INT32_MAX));
VECTOR(v_cvt_nearest_i32_f32, i32, f32, none, none, within(floor(a + 0.5), INT32_MIN, INT32_MAX));
VECTOR(v_pack_b32_f16, u32, f16, f16, none, half_bits(b) << 16 | half_bits(a));
VECTOR(v_cvt_pk_rtz_f16_f32, u32, f32, f32, none,
       half_bits_toward_zero(b) << 16 | half_bits_toward_zero(a));
VECTOR(v_cvt_pk_i16_f32, u32, f32, f32, none,
       (u32)(i32)within(b, INT16_MIN, INT16_MAX) << 16 | (u16)(i32)within(a, INT16_MIN, INT16_MAX));
VECTOR(v_cvt_pk_u16_f32, u32, f32, f32, none,
       (u32)within(b, 0, UINT16_MAX) << 16 | (u32)within(a, 0, UINT16_MAX));
VECTOR(v_cvt_pk_u8_f32, u32, f32, u32, u32, with_byte(c, b % 4, (u32)within(rint(a), 0, 255)));
