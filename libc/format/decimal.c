#include "libc/format/decimal.h"
#include "libc/format/digits.h"

enum { LOG10_OF_TWO = 1292913986 }; // times 2^32, rounded down

// Between two powers of two, log2 lies just above the straight line.
int __lanec_estimate_first_place(struct binary value) {
    enum { FRACTION = 10 };
    int shift = __builtin_clzll(value.mantissa);
    int log2 = (value.exponent + 62 - shift) * (1 << FRACTION) +
               (int)(value.mantissa << shift >> (63 - FRACTION));
    return (int)((int64_t)log2 * (LOG10_OF_TWO + (log2 < 0)) >> (32 + FRACTION));
}

__attribute__((noinline)) static void round_exactly(struct grouped_number *number,
                                                    struct binary value, int power) {
    struct big_integer *big = &number->storage;
    big_set(big, value.mantissa);
    // Twice the result, so that its lowest bit is the half.
    bool is_past_half = __lanec_big_scale(big, power, value.exponent + power + 1);
    if (big->size && (is_past_half || big->limbs[0] & 2))
        __lanec_big_multiply_add(big, 1, 1);
    __lanec_big_scale(big, 0, -1);
    while (big->size)
        add_group(number, big_divide(big, DECIMAL_GROUP));
}

// 1233 / 2^12 is log10(2).
static int digit_count(uint32_t group) {
    int at_least = (32 - __builtin_clz(group)) * 1233 >> 12;
    return at_least + (group >= (uint32_t)__lanec_powers_of_five[at_least] << at_least);
}

int __lanec_round_to_decimal(struct grouped_number *number, struct binary value, int power) {
    number->group_count = 0;
    if (!value.mantissa)
        return 0;
    struct binary scaled = __lanec_times_power_of_ten(value.mantissa, power);
    int fraction_bits = -(scaled.exponent + value.exponent);
    // Rounding needs a bit for the half, and one for all that follows.
    if (scaled.mantissa && fraction_bits >= 2)
        for (uint64_t rest = shift_rounding(scaled.mantissa, fraction_bits); rest;
             rest /= DECIMAL_GROUP)
            add_group(number, (uint32_t)(rest % DECIMAL_GROUP));
    else
        round_exactly(number, value, power);
    if (!number->group_count)
        return 0;
    unsigned last = number->group_count - 1;
    return (int)last * GROUP_DIGITS + digit_count(group_at(number, last));
}
