#include "libc/format/decimal.h"
#include <stdbool.h>

static const uint32_t powers_of_ten[] = {1,      10,      100,      1000,      10000,
                                         100000, 1000000, 10000000, 100000000, LIMB_BASE};

// Works on the limbs from number `first` up.
__attribute__((noinline)) static void multiply_add_from(struct decimal *number, int first,
                                                        uint32_t factor, uint64_t carry) {
    uint32_t *limbs = number->limbs;
    int size = number->size, i = first;
    for (; i < size || carry; i++) {
        carry += i < size ? (uint64_t)limbs[i] * factor : 0;
        limbs[i] = (uint32_t)(carry % LIMB_BASE);
        carry /= LIMB_BASE;
    }
    number->size = i;
}

void __lanec_decimal_multiply_add(struct decimal *number, uint32_t factor, uint64_t addend) {
    multiply_add_from(number, 0, factor, addend);
}

void __lanec_decimal_scale(struct decimal *number, int power) {
    // To halve is to multiply by five and move the point.
    uint32_t base = power < 0 ? 5 : 2;
    if (power < 0) {
        number->exponent += power;
        power = -power;
    }
    while (power > 0) {
        uint32_t factor = 1;
        for (; power > 0 && factor <= INT32_MAX / 5; power--)
            factor *= base;
        multiply_add_from(number, 0, factor, 0);
    }
}

__attribute__((noinline)) unsigned __lanec_decimal_digit(const struct decimal *number, int place) {
    unsigned index = (unsigned)(place - number->exponent);
    if (index >= (unsigned)number->size * LIMB_DIGITS)
        return 0;
    return number->limbs[index / LIMB_DIGITS] / powers_of_ten[index % LIMB_DIGITS] % 10;
}

__attribute__((noinline)) int __lanec_decimal_highest_place(const struct decimal *number) {
    if (number->size == 0)
        return 0;
    int place = number->exponent + (number->size - 1) * LIMB_DIGITS;
    for (uint32_t limb = number->limbs[number->size - 1]; limb >= 10; limb /= 10)
        place++;
    return place;
}

__attribute__((noinline)) int __lanec_decimal_lowest_place(const struct decimal *number) {
    if (number->size == 0)
        return 0;
    int place = number->exponent;
    const uint32_t *lowest = number->limbs;
    for (; *lowest == 0; lowest++)
        place += LIMB_DIGITS;
    for (uint32_t limb = *lowest; limb % 10 == 0; limb /= 10)
        place++;
    return place;
}

static bool rounds_up(const struct decimal *number, int place) {
    unsigned dropped = __lanec_decimal_digit(number, place - 1);
    if (dropped != 5)
        return dropped > 5;
    return __lanec_decimal_lowest_place(number) < place - 1 ||
           __lanec_decimal_digit(number, place) % 2 == 1;
}

void __lanec_decimal_round(struct decimal *number, int place) {
    if (place <= number->exponent)
        return;
    bool up = rounds_up(number, place);
    unsigned dropped = (unsigned)(place - number->exponent);
    int first_kept = (int)(dropped / LIMB_DIGITS);
    uint32_t unit = powers_of_ten[dropped % LIMB_DIGITS];
    if (first_kept >= number->size) {
        number->size = 0;
        number->exponent = place;
        first_kept = 0;
        unit = 1;
    } else {
        for (int i = 0; i < first_kept; i++)
            number->limbs[i] = 0;
        number->limbs[first_kept] -= number->limbs[first_kept] % unit;
    }
    multiply_add_from(number, first_kept, 1, up ? unit : 0);
    while (number->size > 0 && number->limbs[number->size - 1] == 0)
        number->size--;
}
