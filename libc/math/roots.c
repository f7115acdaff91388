#include "libc/math/internal.h"

#define DEFINE_SQRT(Type, suffix)                                                                  \
    Type sqrt##suffix(Type x) {                                                                    \
        return x < 0 ? (Type)domain_error() : __builtin_elementwise_sqrt(x);                       \
    }
FOR_EACH_TYPE(DEFINE_SQRT)

double hypot(double x, double y) {
    if (isinf(x) || isinf(y))
        return HUGE_VAL;
    x = magnitude(x);
    y = magnitude(y);
    if (!(x > 0 && y > 0))
        return x + y;
    int exponent = exponent_of(x > y ? x : y);
    x = shifted(x, -exponent);
    y = shifted(y, -exponent);
    Wide length = wide_sqrt(wide_add(exact_product(x, x), exact_product(y, y)));
    return range_checked(shifted(rounded(length), exponent));
}
BINARY_VARIANTS(hypot)
