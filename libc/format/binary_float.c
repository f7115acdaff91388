#include "libc/format/binary_float.h"
#include <errno.h>

// Places of a first digit beyond which every double has overflowed or vanished.
enum { HUGE_PLACE = 309, TINY_PLACE = -325, BEYOND_ANY_EXPONENT = 2000 };

static uint64_t shift_rounding(uint64_t value, int bits) {
    if (bits > 64)
        return 0;
    uint64_t kept = value >> 1 >> (bits - 1), dropped = value << (64 - bits);
    return kept + ((dropped | (kept & 1)) > UINT64_C(1) << 63);
}

uint64_t __lanec_round_binary(uint64_t mantissa, int exponent, struct float_format format) {
    if (mantissa == 0)
        return 0;
    int leading_zeros = __builtin_clzll(mantissa);
    mantissa <<= leading_zeros;
    int biased = exponent + 63 - leading_zeros + (1 << (format.exponent_bits - 1)) - 1;
    int dropped = 63 - format.fraction_bits;
    // The leading bit of a normal number, and any carry, add to the exponent field.
    uint64_t bits = shift_rounding(mantissa, dropped);
    if (biased < 1) {
        bool is_tiny = biased < 0 || bits >> format.fraction_bits == 1;
        dropped += 1 - biased;
        if (is_tiny && dropped > __builtin_ctzll(mantissa))
            errno = ERANGE;
        return shift_rounding(mantissa, dropped);
    }
    bits += (uint64_t)(biased - 1) << format.fraction_bits;
    if (biased >= 1 << format.exponent_bits || bits >= infinity_bits(format)) {
        errno = ERANGE;
        return infinity_bits(format);
    }
    return bits;
}

uint64_t __lanec_round_decimal(struct decimal *number, struct float_format format) {
    if (number->size == 0)
        return 0;
    int place = __lanec_decimal_highest_place(number);
    if (place > HUGE_PLACE || place < TINY_PLACE)
        return __lanec_round_binary(1, place > 0 ? BEYOND_ANY_EXPONENT : -BEYOND_ANY_EXPONENT,
                                    format);

    // Scale until the whole part has 58 to 64 bits. 217706 / 2^16 is log2(10).
    int power = 62 - ((place + 1) * 217706 >> 16);
    __lanec_decimal_scale(number, power);
    uint64_t whole = 0;
    for (place = __lanec_decimal_highest_place(number); place >= 0; place--)
        whole = whole * 10 + __lanec_decimal_digit(number, place);
    bool has_fraction = __lanec_decimal_lowest_place(number) < 0;
    return __lanec_round_binary(whole | has_fraction, -power, format);
}
