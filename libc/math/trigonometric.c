#include "libc/math/internal.h"

typedef unsigned __int128 Uint128;

// quarter_turns * pi/2 + rest, where the rest is at most about pi/4.
typedef struct {
    Wide rest;
    unsigned quarter_turns;
} Angle;

// 64 bits of 2/pi, of which the first is worth 2^-position. The table starts at position -63.
static uint64_t two_over_pi_from(int position) {
    unsigned word = (unsigned)(position + 63) / 64, shift = (unsigned)(position + 63) % 64;
    return two_over_pi_bits[word] << shift | two_over_pi_bits[word + 1] >> 1 >> (63 - shift);
}

// Payne and Hanek's method. With x = m 2^e, the bits of 2/pi before position e - 1 add only whole
// turns, and 192 bits from there on leave more than the 61 + 64 that the hardest x needs.
__attribute__((noinline)) static Angle reduce_huge(double x) {
    int e = exponent_of(x) - FRACTION_BITS;
    Uint128 m = (uint64_t)shifted(x, -e);
    Uint128 turns = (m * two_over_pi_from(e - 1) << 64) + m * two_over_pi_from(e + 63) +
                    (m * two_over_pi_from(e + 127) >> 64);

    // Read as signed, the fraction is the distance from the nearest quarter turn.
    Uint128 fraction = turns << 2;
    unsigned quarter_turns = (unsigned)(turns >> 126) + (unsigned)(fraction >> 127);
    const uint64_t piece = (1ULL << 48) - 1;
    double top = (double)(int32_t)(fraction >> 96) * 0x1p-32;
    double middle = (double)((uint64_t)(fraction >> 48) & piece) * 0x1p-80;
    double bottom = (double)((uint64_t)fraction & piece) * 0x1p-128;
    Wide rest = wide_add(exact_sum(top, middle), widen(bottom));
    return (Angle){wide_multiply(rest, half_pi), quarter_turns};
}

// x is finite and at least 0. Three doubles of pi/2 serve as long as k fits an int.
static Angle reduce(double x) {
    if (x > 0x1p30)
        return reduce_huge(x);
    double k = nearest_integer(x * M_2_PI);
    Wide second = exact_product(-k, half_pi.lo);
    Wide rest = exact_sum(fused(-k, half_pi.hi, x), second.hi);
    rest = ordered_sum(rest.hi, rest.lo + fused(-k, half_pi_third_part, second.lo));
    return (Angle){rest, (unsigned)k};
}

__attribute__((noinline)) static Wide sine(Angle angle) {
    Wide square = wide_multiply(angle.rest, angle.rest);
    Wide value = angle.quarter_turns & 1 ? evaluate(&cosine_of_root, square)
                                         : wide_multiply(angle.rest, evaluate(&sine_ratio, square));
    return angle.quarter_turns & 2 ? wide_negate(value) : value;
}

static Wide cosine(Angle angle) {
    angle.quarter_turns++;
    return sine(angle);
}

static double not_an_angle(double x) {
    return isnan(x) ? x : domain_error();
}

double sin(double x) {
    if (!isfinite(x))
        return not_an_angle(x);
    return rounded(sine(reduce(magnitude(x)))) * with_sign_of(1, x);
}
UNARY_VARIANTS(sin)

double cos(double x) {
    if (!isfinite(x))
        return not_an_angle(x);
    return rounded(cosine(reduce(magnitude(x))));
}
UNARY_VARIANTS(cos)

double tan(double x) {
    if (!isfinite(x))
        return not_an_angle(x);
    Angle angle = reduce(magnitude(x));
    return rounded(wide_divide(sine(angle), cosine(angle))) * with_sign_of(1, x);
}
UNARY_VARIANTS(tan)

void sincos(double x, double *sine_of_x, double *cosine_of_x) {
    if (!isfinite(x)) {
        *sine_of_x = *cosine_of_x = not_an_angle(x);
        return;
    }
    Angle angle = reduce(magnitude(x));
    *sine_of_x = rounded(sine(angle)) * with_sign_of(1, x);
    *cosine_of_x = rounded(cosine(angle));
}

#define DEFINE_SINCOS(Type, suffix)                                                                \
    void sincos##suffix(Type x, Type sine_of_x[], Type cosine_of_x[]) {                            \
        double s, c;                                                                               \
        sincos((double)x, &s, &c);                                                                 \
        *sine_of_x = (Type)s;                                                                      \
        *cosine_of_x = (Type)c;                                                                    \
    }
DEFINE_SINCOS(float, f)
DEFINE_SINCOS(long double, l)
