// e^x = 2^(steps / 32) e^rest, where the first factor comes from a table and the rest is tiny.
#ifndef LIBC_MATH_EXP_H
#define LIBC_MATH_EXP_H

#include "libc/math/internal.h"

enum { EXP_STEPS = 1 << EXP_STEP_BITS };

// Up to here, e^x and e^-x are normal.
static const real exp_stays_normal = BY_TYPE(87, 708);

struct exp_argument {
    int32_t steps;
    real rest;
};

// The significand is loose, and between 1 and 2 or nearly.
struct scaled {
    struct wide significand;
    int exponent;
};

// For base^x, given the logarithms of 2 to that base and of the base to 2. The rest is in x's
// units.
KERNEL struct exp_argument reduce_for_base(real x, struct wide log_of_2, real log2_of_base) {
    struct multiple k = nearest_multiple(x, log2_of_base, EXP_STEPS);
    return (struct exp_argument){k.count,
                                 fused(k.value, -log_of_2.lo, fused(k.value, -log_of_2.hi, x))};
}

KERNEL struct exp_argument reduce_for_exp(struct wide x) {
    struct exp_argument reduced = reduce_for_base(x.hi, ln_2, log2_e.hi);
    reduced.rest += x.lo;
    return reduced;
}

KERNEL struct wide power_of_steps(int32_t steps) {
    return exp_steps[steps & (EXP_STEPS - 1)];
}

// Good to 4 bits more than a real has.
KERNEL struct scaled scaled_exp(struct exp_argument x) {
    struct wide power = power_of_steps(x.steps);
    real excess = fused(x.rest * x.rest, POLYNOMIAL(exp_series, x.rest), x.rest);
    return (struct scaled){{power.hi, fused(power.hi, excess, power.lo)}, x.steps >> EXP_STEP_BITS};
}

// For a result that is normal.
KERNEL real rounded_exp(struct exp_argument x) {
    struct scaled power = scaled_exp(x);
    return rescaled(rounded(power.significand), power.exponent);
}

#endif
