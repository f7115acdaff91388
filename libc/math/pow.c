#include "libc/math/internal.h"

double pow(double x, double y) {
    if (y == 0 || x == 1)
        return 1;
    if (isnan(x) || isnan(y))
        return x + y;
    if (x < 0 && isfinite(x) && !is_integer(y))
        return domain_error();

    double base = magnitude(x);
    double sign = is_integer(y) && !is_integer(y / 2) ? with_sign_of(1, x) : 1;
    if (base == 1)
        return sign;
    if (base == 0 && y < 0 && isfinite(y))
        return range_error(sign * HUGE_VAL);
    if (base == 0 || isinf(base) || isinf(y))
        return sign * ((base > 1) == (y > 0) ? HUGE_VAL : 0);
    return __lanec_times_exp(widen(sign), wide_times(__lanec_log(widen(base)), y));
}
BINARY_VARIANTS(pow)

double cbrt(double x) {
    if (x == 0 || !isfinite(x))
        return x;
    Wide log_of_root = wide_divide(__lanec_log(widen(magnitude(x))), widen(3));
    return __lanec_times_exp(widen(with_sign_of(1, x)), log_of_root);
}
UNARY_VARIANTS(cbrt)
