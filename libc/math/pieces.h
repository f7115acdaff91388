// A function in pieces, eight to each doubling of its argument. A piece's row has the value at its
// centre as a wide number, and then the other coefficients of a polynomial about that centre.
#ifndef LIBC_MATH_PIECES_H
#define LIBC_MATH_PIECES_H

#include "libc/math/internal.h"

// The result is loose. x is at least `start`, and the last piece serves up to its end inclusive.
KERNEL struct wide from_pieces(const real *rows, int count, int length, real start, struct wide x) {
    enum { SHIFT = HIGH_FRACTION_BITS - PIECE_BITS };
    uint32_t index = (high_word(x.hi) - high_word(start)) >> SHIFT;
    index = index < (uint32_t)count ? index : (uint32_t)count - 1;
    real centre = from_high_word(high_word(start) + (index << SHIFT) + (1 << SHIFT) / 2);
    const real *row = __builtin_assume_aligned(rows + index * (uint32_t)length, PIECE_ALIGNMENT);
    return (struct wide){row[0], horner(row + 1, length - 1, x.hi - centre + x.lo)};
}

#define FROM_PIECES(name, x)                                                                       \
    from_pieces((const real *)(name), COUNT(name), COUNT((name)[0]), name##_start, x)

#endif
