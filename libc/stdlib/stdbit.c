#include <stdbit.h>

#define BITS_OF(x) (8 * (unsigned)sizeof(x))

static unsigned width_of(uint64_t x) {
    return x ? 64 - (unsigned)__builtin_clzll(x) : 0;
}

// Counted from 1, or 0 if there is none.
static unsigned lowest_of(uint64_t x) {
    return (unsigned)__builtin_ffsll((long long)x);
}

static unsigned ones_of(uint64_t x) {
    return (unsigned)__builtin_popcountll(x);
}

#define DEFINE_FOR(Type, suffix)                                                                   \
    unsigned stdc_bit_width_##suffix(Type x) {                                                     \
        return width_of(x);                                                                        \
    }                                                                                              \
    unsigned stdc_leading_zeros_##suffix(Type x) {                                                 \
        return BITS_OF(x) - width_of(x);                                                           \
    }                                                                                              \
    unsigned stdc_leading_ones_##suffix(Type x) {                                                  \
        return BITS_OF(x) - width_of((Type)~x);                                                    \
    }                                                                                              \
    unsigned stdc_trailing_zeros_##suffix(Type x) {                                                \
        return x ? lowest_of(x) - 1 : BITS_OF(x);                                                  \
    }                                                                                              \
    unsigned stdc_trailing_ones_##suffix(Type x) {                                                 \
        return stdc_trailing_zeros_##suffix((Type)~x);                                             \
    }                                                                                              \
    unsigned stdc_first_leading_one_##suffix(Type x) {                                             \
        return x ? BITS_OF(x) - width_of(x) + 1 : 0;                                               \
    }                                                                                              \
    unsigned stdc_first_leading_zero_##suffix(Type x) {                                            \
        return stdc_first_leading_one_##suffix((Type)~x);                                          \
    }                                                                                              \
    unsigned stdc_first_trailing_one_##suffix(Type x) {                                            \
        return lowest_of(x);                                                                       \
    }                                                                                              \
    unsigned stdc_first_trailing_zero_##suffix(Type x) {                                           \
        return lowest_of((Type)~x);                                                                \
    }                                                                                              \
    unsigned stdc_count_ones_##suffix(Type x) {                                                    \
        return ones_of(x);                                                                         \
    }                                                                                              \
    unsigned stdc_count_zeros_##suffix(Type x) {                                                   \
        return BITS_OF(x) - ones_of(x);                                                            \
    }                                                                                              \
    bool stdc_has_single_bit_##suffix(Type x) {                                                    \
        return ones_of(x) == 1;                                                                    \
    }                                                                                              \
    Type stdc_bit_floor_##suffix(Type x) {                                                         \
        return (Type)(x ? 1ULL << (width_of(x) - 1) : 0);                                          \
    }                                                                                              \
    Type stdc_bit_ceil_##suffix(Type x) {                                                          \
        return (Type)(x < 2 ? 1 : 2ULL << (width_of(x - 1U) - 1));                                 \
    }

DEFINE_FOR(unsigned char, uc)
DEFINE_FOR(unsigned short, us)
DEFINE_FOR(unsigned, ui)
DEFINE_FOR(unsigned long, ul)
DEFINE_FOR(unsigned long long, ull)
