#include "libc/format/binary_float.h"
#include <errno.h>

// Powers of two beyond which every double has overflowed or vanished.
enum { HUGE_EXPONENT = 1030, TINY_EXPONENT = -1080 };

uint64_t __lanec_round_binary(struct binary value, struct float_format format) {
    uint64_t mantissa = value.mantissa;
    if (mantissa == 0)
        return 0;
    int leading_zeros = __builtin_clzll(mantissa);
    mantissa <<= leading_zeros;
    int biased = value.exponent + 63 - leading_zeros + (1 << (format.exponent_bits - 1)) - 1;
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

__attribute__((noinline)) struct binary __lanec_big_times_power_of_ten(struct big_integer *number,
                                                                       int power) {
    const int64_t log2_of_ten = 14267572527; // times 2^32
    // The product has this many bits before its point, or one more, or one less.
    int length = 32 * number->size - __builtin_clz(number->limbs[number->size - 1]) +
                 (int)(power * log2_of_ten >> 32);
    if (length > HUGE_EXPONENT || length < TINY_EXPONENT)
        return (struct binary){1, length};
    int exponent = length - 63;
    bool is_inexact = __lanec_big_scale(number, power, power - exponent);
    return (struct binary){(uint64_t)number->limbs[1] << 32 | number->limbs[0] | is_inexact,
                           exponent};
}
