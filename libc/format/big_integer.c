#include "libc/format/big_integer.h"
#include "libc/format/powers.h"

// The largest power of five that fits a limb.
enum { LIMB_FIVES = 13, LIMB_POWER_OF_FIVE = 1220703125 };

__attribute__((noinline)) void __lanec_big_multiply_add(struct big_integer *number, uint32_t factor,
                                                        uint32_t addend) {
    uint32_t *limb = number->limbs, carry = addend;
    for (uint32_t *end = limb + number->size; limb != end; limb++) {
        uint64_t product = (uint64_t)*limb * factor + carry;
        *limb = (uint32_t)product;
        carry = (uint32_t)(product >> 32);
    }
    if (carry) {
        *limb = carry;
        number->size++;
    }
}

// Multiplies by 2^(32 * distance). Returns whether that lost anything.
static bool move_limbs(struct big_integer *number, int distance) {
    uint32_t *limbs = number->limbs, lost = 0;
    int size = number->size;
    if (distance > 0 && size) {
        for (int i = size + distance; i-- > 0;)
            limbs[i] = i < distance ? 0 : limbs[i - distance];
        number->size += distance;
    } else if (distance < 0) {
        for (int i = 0; i < size; i++)
            if (i + distance < 0)
                lost |= limbs[i];
            else
                limbs[i + distance] = limbs[i];
        number->size = size + distance < 0 ? 0 : size + distance;
    }
    return lost;
}

// Every product comes before any division, and each division is by the same constant.
__attribute__((noinline)) bool __lanec_big_scale(struct big_integer *number, int fives, int twos) {
    int divisions = fives < 0 ? (LIMB_FIVES - 1 - fives) / LIMB_FIVES : 0;
    for (fives += divisions * LIMB_FIVES; fives > 0; fives -= LIMB_FIVES) {
        uint64_t factor = __lanec_powers_of_five[fives < LIMB_FIVES ? fives : LIMB_FIVES];
        __lanec_big_multiply_add(number, (uint32_t)factor, 0);
    }
    __lanec_big_multiply_add(number, 1U << (twos & 31), 0);
    uint32_t lost = move_limbs(number, twos >> 5);
    while (divisions-- > 0)
        lost |= big_divide(number, LIMB_POWER_OF_FIVE);
    return lost;
}
