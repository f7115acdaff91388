#include "libc/math/internal.h"

// The angle of the point (x, y), for y of at least 0 and a distance not far from 1. It is measured
// from the nearest multiple of pi/4, so the series sees a tangent of at most tan(pi/8).
__attribute__((noinline)) static double angle_of(Wide x, Wide y) {
    const double tan_of_pi_8 = M_SQRT2 - 1;
    Wide along = wide_abs(x), across = y;
    double eighth_turns = 0;
    if (along.hi < tan_of_pi_8 * y.hi) {
        across = wide_negate(along);
        along = y;
        eighth_turns = 2;
    } else if (y.hi > tan_of_pi_8 * along.hi) {
        across = wide_subtract(y, along);
        along = wide_add(y, along);
        eighth_turns = 1;
    }
    Wide t = wide_divide(across, along);
    Wide offset = wide_multiply(t, evaluate(&atan_ratio, wide_multiply(t, t)));
    if (x.hi < 0) {
        eighth_turns = 4 - eighth_turns;
        offset = wide_negate(offset);
    }
    return rounded(wide_add(wide_times(half_pi, eighth_turns / 2), offset));
}

// sqrt(1 - x^2)
static Wide other_leg(double x) {
    return wide_sqrt(wide_add(exact_product(-x, x), widen(1)));
}

double asin(double x) {
    if (magnitude(x) > 1)
        return domain_error();
    return with_sign_of(angle_of(other_leg(x), widen(magnitude(x))), x);
}
UNARY_VARIANTS(asin)

double acos(double x) {
    if (magnitude(x) > 1)
        return domain_error();
    return angle_of(widen(x), other_leg(x));
}
UNARY_VARIANTS(acos)

double atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return x + y;
    if (isinf(x) || isinf(y)) {
        x = with_sign_of(isinf(x) ? 1 : 0, x);
        y = with_sign_of(isinf(y) ? 1 : 0, y);
    }
    if (y == 0)
        return with_sign_of(signbit(x) ? M_PI : 0, y);

    int exponent = exponent_of(magnitude(x) > magnitude(y) ? x : y);
    double height = shifted(magnitude(y), -exponent);
    if (x > 0 && height < 0x1p-60) // The angle is its own tangent, and may underflow.
        return range_checked(y / x);
    return with_sign_of(angle_of(widen(shifted(x, -exponent)), widen(height)), y);
}
BINARY_VARIANTS(atan2)

double atan(double x) {
    if (magnitude(x) > 0x1p60)
        return with_sign_of(M_PI_2, x);
    return with_sign_of(angle_of(widen(1), widen(magnitude(x))), x);
}
UNARY_VARIANTS(atan)
