// Polynomials that interpolate a function at Chebyshev nodes, with MPFR.
#ifndef TEST_MATH_HOST_FIT_H
#define TEST_MATH_HOST_FIT_H

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <mpfr.h>

enum { PRECISION = 192, MAX_TERMS = 24, PROBES = 32, LEADING_TERMS = 3 };
#define NUMBER(name) MPFR_DECL_INIT(name, PRECISION)
#define NEAREST MPFR_RNDN

typedef int mpfr_function(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding);

// Asks for the P in: function(centre + x) = leading(x) + x^power P(x) / factor. If it is even, that
// is P(x^2). The sum's relative error may be 2^-extra_bits of what rounding it would cause.
struct fit {
    const char *name, *formula;
    mpfr_function *function;
    double low, high;
    int extra_bits;
    unsigned power;
    double leading[LEADING_TERMS];
    bool is_even;
    double centre, factor;
};

static mpfr_t nodes[MAX_TERMS], coefficients[MAX_TERMS];

// Sets what P should be at a node, and what an error there is multiplied by in the sum.
static void sample(mpfr_ptr value, mpfr_ptr weight, const struct fit *fit, mpfr_srcptr node) {
    NUMBER(x);
    NUMBER(term);
    (fit->is_even ? mpfr_sqrt : mpfr_set)(x, node, NEAREST);
    mpfr_add_d(term, x, fit->centre, NEAREST);
    fit->function(weight, term, NEAREST);
    mpfr_set_ui(term, 0, NEAREST);
    for (int i = LEADING_TERMS - 1; i >= 0; i--) {
        mpfr_mul(term, term, x, NEAREST);
        mpfr_add_d(term, term, fit->leading[i], NEAREST);
    }
    mpfr_sub(value, weight, term, NEAREST);
    mpfr_pow_ui(term, x, fit->power, NEAREST);
    mpfr_div_d(term, term, fit->factor != 0 ? fit->factor : 1, NEAREST);
    mpfr_div(value, value, term, NEAREST);
    mpfr_div(weight, term, weight, NEAREST);
}

// Counts from the high end. A plain double will do, and keeps a node off the exact middle.
static void chebyshev_node(mpfr_ptr node, const struct fit *fit, int index, int count) {
    double high = fit->is_even ? fit->high * fit->high : fit->high;
    mpfr_set_d(node, M_PI * (index + 0.5001) / count, NEAREST);
    mpfr_cos(node, node, NEAREST);
    mpfr_mul_d(node, node, (high - fit->low) / 2, NEAREST);
    mpfr_add_d(node, node, (high + fit->low) / 2, NEAREST);
}

// Newton's divided differences, then multiplied out into powers. In an even fit the factor x^power
// stands in for the nodes nearest to 0.
static void interpolate(const struct fit *fit, int terms) {
    NUMBER(step);
    for (int i = 0; i < terms; i++) {
        chebyshev_node(nodes[i], fit, i, terms + (fit->is_even ? (int)fit->power / 2 : 0));
        sample(coefficients[i], step, fit, nodes[i]);
    }
    for (int order = 1; order < terms; order++)
        for (int i = terms - 1; i >= order; i--) {
            mpfr_sub(step, nodes[i], nodes[i - order], NEAREST);
            mpfr_sub(coefficients[i], coefficients[i], coefficients[i - 1], NEAREST);
            mpfr_div(coefficients[i], coefficients[i], step, NEAREST);
        }
    for (int node = terms - 2; node >= 0; node--)
        for (int i = node; i < terms - 1; i++) {
            mpfr_mul(step, nodes[node], coefficients[i + 1], NEAREST);
            mpfr_sub(coefficients[i], coefficients[i], step, NEAREST);
        }
}

static bool is_precise(const struct fit *fit, int terms, int bits) {
    NUMBER(node);
    NUMBER(exact);
    NUMBER(weight);
    NUMBER(sum);
    for (int probe = 0; probe < PROBES; probe++) {
        chebyshev_node(node, fit, probe, PROBES);
        sample(exact, weight, fit, node);
        mpfr_set_ui(sum, 0, NEAREST);
        for (int i = terms - 1; i >= 0; i--)
            mpfr_fma(sum, sum, node, coefficients[i], NEAREST);
        mpfr_fmms(sum, sum, weight, exact, weight, NEAREST);
        if (fabs(mpfr_get_d(sum, NEAREST)) > ldexp(1, -bits - fit->extra_bits))
            return false;
    }
    return true;
}

// Returns the fewest terms, from `terms` on, that serve a type of that many bits. Their values are
// left in `coefficients`.
static int fit_polynomial(const struct fit *fit, int terms, int bits) {
    for (; terms <= MAX_TERMS; terms++) {
        interpolate(fit, terms);
        if (is_precise(fit, terms, bits))
            return terms;
    }
    fprintf(stderr, "%s needs too many terms\n", fit->name);
    exit(EXIT_FAILURE);
}

#endif
