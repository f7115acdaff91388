// The decimal digits of a double, correctly rounded at any place.
#ifndef LIBC_FORMAT_DECIMAL_H
#define LIBC_FORMAT_DECIMAL_H

#include "libc/format/big_integer.h"
#include "libc/format/powers.h"

// A whole number in groups of digits. They fill the limbs from the far end, as dividing empties
// them from there.
struct grouped_number {
    unsigned group_count;
    struct big_integer storage;
};

// Counts from the least significant.
static inline uint32_t group_at(const struct grouped_number *number, unsigned index) {
    return index < number->group_count ? number->storage.limbs[LIMB_COUNT - 1 - index] : 0;
}

static inline void add_group(struct grouped_number *number, uint32_t group) {
    number->storage.limbs[LIMB_COUNT - 1 - number->group_count++] = group;
}

// The place of the value's first digit, as a power of ten; or, rarely, one less. It is not 0.
int __lanec_estimate_first_place(struct binary value);

// Rounds value * 10^power to a whole number, ties to even, and returns how many digits that has.
// The value is a double's, and the power at most the number of its digits after the point.
int __lanec_round_to_decimal(struct grouped_number *number, struct binary value, int power);

#endif
