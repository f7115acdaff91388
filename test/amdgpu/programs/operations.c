// Prints a hash of each C operation's results over awkward and random operands. The host's build
// must print the same. A GPU computes each twice: on the vector unit, with the operands spread
// over the lanes, and from operands that are the same in all lanes, mostly on the scalar unit.
#include <lanec/gpu.h>
#include <stdio.h>

typedef uint8_t u8;
typedef int8_t i8;
typedef uint16_t u16;
typedef int16_t i16;
typedef uint32_t u32;
typedef int32_t i32;
typedef uint64_t u64;
typedef int64_t i64;
typedef unsigned __int128 u128;
typedef _Float16 f16;
typedef float f32;
typedef double f64;
typedef u8 u8x4 __attribute__((vector_size(4)));
typedef i16 i16x2 __attribute__((vector_size(4)));
typedef u16 u16x2 __attribute__((vector_size(4)));
typedef f16 f16x2 __attribute__((vector_size(4)));
typedef f32 f32x2 __attribute__((vector_size(8)));
typedef u32 u32x16 __attribute__((vector_size(64)));

enum { CASES = 1536, UNIFORM_CASES = 128 };

static u64 mix(u64 value) {
    value = (value ^ value >> 31) * 0x9e3779b97f4a7c15;
    value = (value ^ value >> 29) * 0xbf58476d1ce4e5b9;
    return value ^ value >> 32;
}

// Each field of a float, and so each end of an integer, is often all zeros or all ones.
static u64 field(u64 random, unsigned width) {
    const u64 choices[] = {0, ~0ULL, random >> 3 & 3, ~(random >> 3 & 3), 1ULL << (width - 1)};
    return (random % 8 < 5 ? choices[random % 8] : random >> 3) & ((1ULL << width) - 1);
}

__attribute__((noinline)) static u64 operand(u64 index, unsigned size) {
    unsigned fraction = size == 8 ? 52 : size == 4 ? 23 : size == 2 ? 10 : 3;
    unsigned exponent = 8 * size - 1 - fraction;
    u64 random = mix(index + 1);
    return (random & 1) << (8 * size - 1) | field(mix(random), exponent) << fraction |
           field(mix(~random), fraction);
}

#ifdef __AMDGPU__
#define SAME_IN_ALL_LANES(x)                                                                       \
    ((u64)(u32)__builtin_amdgcn_readfirstlane((i32)((x) >> 32)) << 32 |                            \
     (u32)__builtin_amdgcn_readfirstlane((i32)(x)))
#else
#define SAME_IN_ALL_LANES(x) (x)
#endif

#define AS(T, bits)                                                                                \
    ((union {                                                                                      \
        u64 word;                                                                                  \
        T value;                                                                                   \
    }){bits})                                                                                      \
        .value
#define BITS(T, x) __builtin_bit_cast(T, x)

// NaNs differ between processors, so all count as one.
static u64 real(f64 value) {
    return value != value ? 1 : BITS(u64, value);
}

static u64 wide(u128 value) {
    return (u64)value ^ mix((u64)(value >> 64));
}

static u64 halves(f16x2 pair) {
    return real(pair[0]) ^ mix(real(pair[1]));
}

static u64 singles(f32x2 pair) {
    return real(pair[0]) ^ mix(real(pair[1]));
}

static u64 index_registers(u32 a, u32 b, u32 c) {
    u32x16 array = (u32x16){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16} * a;
    array[b % 16] = c;
    return array[(a ^ c) % 16] + array[3];
}

#define MIN(a, b) __builtin_elementwise_min(a, b)
#define MAX(a, b) __builtin_elementwise_max(a, b)
#define DIVISIBLE (b != 0 && b != (__typeof__(b))-1)
#define BYTE(T, x, n) (T)((x) >> 8 * (n))
#define DOT(T)                                                                                     \
    (c + (u32)(BYTE(T, a, 0) * BYTE(T, b, 0)) + (u32)(BYTE(T, a, 1) * BYTE(T, b, 1)) +             \
     (u32)(BYTE(T, a, 2) * BYTE(T, b, 2)) + (u32)(BYTE(T, a, 3) * BYTE(T, b, 3)))
#define ORDER ((a < b) | (a <= c) << 1 | (b > c) << 2 | (a >= b) << 3 | (a == c) << 4)

#define INTEGER_OPERATIONS(X, T)                                                                   \
    X(T, divide, DIVISIBLE ? (T)(a / b) + mix((u64)(a % b)) : 0)                                   \
    X(T, by_constant, (u64)(a / 7) + mix((u64)(b % 10)))                                           \
    X(T, multiply_add, (T)((u64)a * (u64)b + (u64)c))                                              \
    X(T, widening, wide((u128)a *(u128)b))                                                         \
    X(T, shift, (T)(a >> (u8)b % (8 * sizeof a)) ^ (T)((u64)c << (u8)b % (8 * sizeof a)))          \
    X(T, order, ORDER)                                                                             \
    X(T, extremes, (u64)MIN(MIN(a, b), c) + mix((u64)MAX(MIN(a, b), MIN(MAX(a, b), c))))           \
    X(T, saturate,                                                                                 \
      (u64)__builtin_elementwise_add_sat(a, b) + mix((u64)__builtin_elementwise_sub_sat(b, c)))    \
    X(T, overflow,                                                                                 \
      __builtin_add_overflow(a, b, &(T){0}) | __builtin_sub_overflow(b, c, &(T){0}) << 1 |         \
          __builtin_mul_overflow(a, c, &(T){0}) << 2)                                              \
    X(T, to_real, real((f32)a) + mix(real((f64)b)) + mix(~real((f16)(f32)c)))

// Comparing with 0 hides the sign of a zero, which C leaves open here.
#define REAL_OPERATIONS(X, T)                                                                      \
    X(T, add, real((T)(a + b)) + mix(real((T)(-__builtin_elementwise_abs(b) - c))))                \
    X(T, multiply, real((T)(a * b)))                                                               \
    X(T, divide, real((T)(a / b)))                                                                 \
    X(T, reciprocal, real((T)(1 / a)))                                                             \
    X(T, root, real(__builtin_elementwise_sqrt(a)))                                                \
    X(T, round, real(__builtin_elementwise_floor(a)) + mix(real(__builtin_elementwise_ceil(b))))   \
    X(T, nearest, real(__builtin_elementwise_rint(a)) + mix(real(__builtin_elementwise_trunc(b)))) \
    X(T, order, ORDER | !(a < c) << 5 | __builtin_islessgreater(a, b) << 6)                        \
    X(T, class,                                                                                    \
      (u32)__builtin_fpclassify(1, 2, 3, 4, 5, a) + 8 * (u32)__builtin_isfpclass(b, 0x93))         \
    X(T, sign, real(__builtin_elementwise_copysign(a, b)))                                         \
    X(T, extremes,                                                                                 \
      a == a && b == b ? real(__builtin_elementwise_minnum(a, b) + 0.0) +                          \
                             mix(real(__builtin_elementwise_maxnum(a, b) + 0.0))                   \
                       : 0)                                                                        \
    X(T, to_integer, (a > -2e9 && a < 2e9 ? (u64)(i32)a : 0) + (b >= 0 && b < 1e19 ? (u64)b : 0))  \
    X(T, resize, real((f32)a) + mix(real((f16)b)))

#define OPERATIONS(X)                                                                              \
    INTEGER_OPERATIONS(X, u8)                                                                      \
    INTEGER_OPERATIONS(X, i8)                                                                      \
    INTEGER_OPERATIONS(X, u16)                                                                     \
    INTEGER_OPERATIONS(X, i16)                                                                     \
    INTEGER_OPERATIONS(X, u32)                                                                     \
    INTEGER_OPERATIONS(X, i32)                                                                     \
    INTEGER_OPERATIONS(X, u64)                                                                     \
    INTEGER_OPERATIONS(X, i64)                                                                     \
    REAL_OPERATIONS(X, f16)                                                                        \
    REAL_OPERATIONS(X, f32)                                                                        \
    REAL_OPERATIONS(X, f64)                                                                        \
    X(f32, fused, real(__builtin_fmaf(a, b, -c)))                                                  \
    X(f64, fused, real(__builtin_fma(a, -b, c)))                                                   \
    X(f32, scale, real(__builtin_ldexpf(a, (i8)BITS(u32, b))))                                     \
    X(f64, scale, real(__builtin_ldexp(a, (i16)BITS(u64, b) / 16)))                                \
    X(f32, mantissa, real(__builtin_frexpf(a, &(int){0})))                                         \
    X(f64, mantissa, real(__builtin_frexp(a, &(int){0})))                                          \
    X(f16, mixed, real(__builtin_fmaf(a, b, c)))                                                   \
    X(u32, count, (u64)__builtin_popcount(a) + 64 * (u64)__builtin_clzg(b, 32))                    \
    X(u64, count, (u64)__builtin_popcountll(a) + 128 * (u64)__builtin_clzg(b, 64))                 \
    X(u32, search, (u64)__builtin_ctzg(a, 32) + 64 * (u64)__builtin_clrsb((i32)b))                 \
    X(u64, search, (u64)__builtin_ctzg(a, 64) + 128 * (u64)__builtin_clrsbll((i64)b))              \
    X(u32, reverse, __builtin_bitreverse32(a) ^ __builtin_bswap32(b))                              \
    X(u64, reverse, __builtin_bitreverse64(a) ^ __builtin_bswap64(b))                              \
    X(u32, rotate, __builtin_rotateleft32(a, b))                                                   \
    X(u64, rotate, __builtin_rotateright64(a, b))                                                  \
    X(u32, logic, ((a & b) | (~a & c)) + ~(a ^ c) + (a | ~b) + (a ^ b ^ c))                        \
    X(u64, logic, ((a & b) | (~a & c)) + ~(a ^ c) + (a | ~b) + ~(b | c))                           \
    X(u32, fields, (a >> 5 & 0x3ff) + (u32)((i32)(b << 7) >> 12) + (c & ((1U << a % 32) - 1)))     \
    X(u32, narrow_product,                                                                         \
      (u64)(a >> 8) * (b >> 8) + mix((u64)((i64)((i32)a >> 8) * ((i32)c >> 8))))                   \
    X(u32, unsigned_dot, DOT(u8))                                                                  \
    X(u32, signed_dot, DOT(i8))                                                                    \
    X(u32, distance, (a > b ? a - b : b - a) + c)                                                  \
    X(u32, indexed, index_registers(a, b, c))                                                      \
    X(u64, huge, wide(((u128)a << 64 | b) / (c | 1)) + wide(((u128)b << a % 128) - c))             \
    X(u8x4, bytes, BITS(u32, a *b + (c >> 1)))                                                     \
    X(u8x4, shuffle, BITS(u32, __builtin_shufflevector(a, b, 6, 1, 3, 4)))                         \
    X(u16x2, pairs, BITS(u32, a *b + (c << (a & 15)) - MIN(b, c)))                                 \
    X(i16x2, pairs, BITS(u32, __builtin_elementwise_sub_sat(MAX(a, b), c >> 3)))                   \
    X(f16x2, pairs, halves(a - __builtin_shufflevector(b, b, 1, 0)) + mix(halves(b * c)))          \
    X(f32x2, pairs, singles(a *b - __builtin_shufflevector(a, c, 1, 2)))

#define EVALUATE(T, value, x, y, z)                                                                \
    ({                                                                                             \
        __attribute__((unused)) const T a = AS(T, x), b = AS(T, y), c = AS(T, z);                  \
        (u64)(value);                                                                              \
    })
#define DEFINE(T, name, value)                                                                     \
    static u64 T##_##name(u64 x, u64 y, u64 z, bool uniform) {                                     \
        return uniform ? EVALUATE(T, value, SAME_IN_ALL_LANES(x), SAME_IN_ALL_LANES(y),            \
                                  SAME_IN_ALL_LANES(z))                                            \
                       : EVALUATE(T, value, x, y, z);                                              \
    }
OPERATIONS(DEFINE)

#define ROW(T, name, value) {#T " " #name " ", T##_##name, sizeof(T)},
static const struct {
    const char *name;
    u64 (*compute)(u64 a, u64 b, u64 c, bool uniform);
    unsigned size;
} operations[] = {OPERATIONS(ROW)};

enum { OPERATION_COUNT = sizeof operations / sizeof *operations };
static u64 operands[8 + 1][CASES + 2], hashes[OPERATION_COUNT];

static u64 hash_case(unsigned operation, u64 index, bool uniform) {
    const u64 *three = &operands[operations[operation].size][index];
    return mix(operations[operation].compute(three[0], three[1], three[2], uniform) + index);
}

__attribute__((constructor)) static void choose_operands(void) {
    for (unsigned size = 1; size <= 8; size *= 2)
        for (u64 i = 0; i < CASES + 2; i++)
            operands[size][i] = operand(i, size);
}

__attribute__((destructor)) static void print_hashes(void) {
    for (unsigned operation = 0; operation < OPERATION_COUNT; operation++) {
        char digits[17] = "";
        for (unsigned i = 0; i < 16; i++)
            digits[i] = "0123456789abcdef"[hashes[operation] >> 4 * i & 15];
        fputs(operations[operation].name, stdout);
        puts(digits);
    }
}

int main(void) {
    for (unsigned operation = 0; operation < OPERATION_COUNT; operation++) {
        u64 hash = 0;
        for (u64 i = lanec_thread_index(); i < CASES; i += lanec_thread_count())
            hash += hash_case(operation, i, false);
        for (u64 i = 0; lanec_thread_index() == 0 && i < UNIFORM_CASES; i++)
            hash += hash_case(operation, i, true);
        lanec_fetch_add64(&hashes[operation], hash);
    }
}
