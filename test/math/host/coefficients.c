// Prints libc/math/coefficients.h. Each polynomial interpolates its function at Chebyshev nodes,
// with the fewest terms that reach the precision asked for.
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <mpfr.h>

enum { PRECISION = 320, MAX_TERMS = 40, PROBES = 64 };
#define NUMBER(name) MPFR_DECL_INIT(name, PRECISION)
#define NEAREST MPFR_RNDN

typedef int Function(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding);

// What to approximate: function(x), or function(sqrt x) if even, divided by the argument if a
// ratio.
typedef struct {
    const char *name, *formula;
    Function *function;
    double low, high;
    int bits;
    enum { PLAIN = 0, EVEN = 1, RATIO = 2 } form;
} Fit;

static int erfc_envelope(mpfr_ptr result, mpfr_srcptr t, mpfr_rnd_t rounding) {
    NUMBER(x);
    NUMBER(factor);
    mpfr_ui_sub(x, 1, t, rounding);
    mpfr_ui_div(x, 8, x, rounding);
    mpfr_sub_ui(x, x, 4, rounding);
    mpfr_erfc(result, x, rounding);
    mpfr_sqr(factor, x, rounding);
    mpfr_exp(factor, factor, rounding);
    mpfr_mul(result, result, factor, rounding);
    mpfr_mul_ui(factor, x, 2, rounding);
    return mpfr_fma(result, result, factor, result, rounding);
}

static int reciprocal_gamma(mpfr_ptr result, mpfr_srcptr t, mpfr_rnd_t rounding) {
    mpfr_add_ui(result, t, 1, rounding);
    mpfr_gamma(result, result, rounding);
    return mpfr_ui_div(result, 1, result, rounding);
}

static int stirling_constant(mpfr_ptr result, mpfr_rnd_t rounding) {
    mpfr_const_pi(result, rounding);
    mpfr_mul_ui(result, result, 2, rounding);
    mpfr_log(result, result, rounding);
    mpfr_sub_ui(result, result, 1, rounding);
    return mpfr_div_ui(result, result, 2, rounding);
}

static int stirling_error(mpfr_ptr result, mpfr_srcptr reciprocal, mpfr_rnd_t rounding) {
    NUMBER(x);
    NUMBER(term);
    mpfr_ui_div(x, 1, reciprocal, rounding);
    mpfr_lngamma(result, x, rounding);
    stirling_constant(term, rounding);
    mpfr_sub(result, result, term, rounding);
    mpfr_log(term, x, rounding);
    mpfr_sub_ui(term, term, 1, rounding);
    mpfr_d_sub(x, 0.5, x, rounding);
    return mpfr_fma(result, x, term, result, rounding);
}

static const Fit fits[] = {
    {"expm1_ratio", "(e^x - 1) / x", mpfr_expm1, -0.3466, 0.3467, 58, RATIO},
    {"atanh_ratio", "atanh(s) / s with x = s^2", mpfr_atanh, 0, 0.02944, 69, EVEN | RATIO},
    {"sine_ratio", "sin(r) / r with x = r^2", mpfr_sin, 0, 0.617, 57, EVEN | RATIO},
    {"cosine_of_root", "cos(r) with x = r^2", mpfr_cos, 0, 0.617, 57, EVEN},
    {"atan_ratio", "atan(t) / t with x = t^2", mpfr_atan, 0, 0.1716, 57, EVEN | RATIO},
    {"erf_ratio", "erf(s) / s with x = s^2", mpfr_erf, 0, 1, 59, EVEN | RATIO},
    {"erfc_envelope", "(1 + 2s) e^(s^2) erfc(s) with x = (s - 4) / (s + 4)", erfc_envelope, -0.6,
     0.7461, 57, PLAIN},
    {"reciprocal_gamma_near_1", "1 / gamma(1 + x)", reciprocal_gamma, -0.5, 0.5, 66, PLAIN},
    {"stirling_series", "The error of Stirling's formula at s, times s, with x = 1 / s^2",
     stirling_error, 0, 0.0025, 54, EVEN | RATIO},
};

static mpfr_t nodes[MAX_TERMS], coefficients[MAX_TERMS];

static void sample(mpfr_ptr value, const Fit *fit, mpfr_srcptr x) {
    NUMBER(argument);
    (fit->form & EVEN ? mpfr_sqrt : mpfr_set)(argument, x, NEAREST);
    fit->function(value, argument, NEAREST);
    if (fit->form & RATIO)
        mpfr_div(value, value, argument, NEAREST);
}

static void chebyshev_node(mpfr_ptr node, const Fit *fit, int index, int count) {
    mpfr_const_pi(node, NEAREST);
    mpfr_mul_si(node, node, 2 * index + 1, NEAREST);
    mpfr_div_si(node, node, 2 * count, NEAREST);
    mpfr_cos(node, node, NEAREST);
    mpfr_mul_d(node, node, (fit->high - fit->low) / 2, NEAREST);
    mpfr_add_d(node, node, (fit->high + fit->low) / 2, NEAREST);
}

// Newton's divided differences, then multiplied out into powers of x.
static void interpolate(const Fit *fit, int terms) {
    NUMBER(step);
    for (int i = 0; i < terms; i++) {
        chebyshev_node(nodes[i], fit, i, terms);
        sample(coefficients[i], fit, nodes[i]);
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

static bool is_precise(const Fit *fit, int terms) {
    NUMBER(x);
    NUMBER(exact);
    NUMBER(sum);
    for (int probe = 0; probe < PROBES; probe++) {
        chebyshev_node(x, fit, probe, PROBES);
        sample(exact, fit, x);
        mpfr_set_ui(sum, 0, NEAREST);
        for (int i = terms - 1; i >= 0; i--)
            mpfr_fma(sum, sum, x, coefficients[i], NEAREST);
        mpfr_reldiff(sum, exact, sum, NEAREST);
        if (fabs(mpfr_get_d(sum, NEAREST)) > ldexp(1, -fit->bits))
            return false;
    }
    return true;
}

// Doubles carry the last terms, for as long as their rounding stays within the precision.
static int count_wide_terms(const Fit *fit, int terms) {
    double reach = fmax(-fit->low, fit->high), tail = 0;
    double allowed = ldexp(fabs(mpfr_get_d(coefficients[0], NEAREST)), 52 - fit->bits);
    for (int i = terms - 1; i > 0; i--) {
        tail += fabs(mpfr_get_d(coefficients[i], NEAREST)) * pow(reach, i);
        if (tail > allowed)
            return i + 1;
    }
    return 1;
}

// Removes the nearest double from the value and returns it.
static double take_double(mpfr_ptr value) {
    double part = mpfr_get_d(value, NEAREST);
    mpfr_sub_d(value, value, part, NEAREST);
    return part;
}

static void print_wide(const char *before, mpfr_ptr value, bool with_low_part, const char *after) {
    printf("%s{%a, ", before, take_double(value));
    printf(with_low_part ? "%a" : "0", take_double(value));
    printf("}%s\n", after);
}

static void print_fit(const Fit *fit) {
    int terms = 2;
    do {
        if (++terms > MAX_TERMS)
            abort();
        interpolate(fit, terms);
    } while (!is_precise(fit, terms));
    int wide_terms = count_wide_terms(fit, terms);
    printf("\n// %s, to %d bits on [%g, %g]\n", fit->formula, fit->bits, fit->low, fit->high);
    printf("static const Polynomial %s = {%d, %d, {\n", fit->name, terms, wide_terms);
    for (int i = 0; i < terms; i++)
        print_wide("    ", coefficients[i], i < wide_terms, ",");
    puts("}};");
}

static void print_constant(const char *name, mpfr_ptr value) {
    printf("static const Wide %s = ", name);
    print_wide("", value, true, ";");
}

static void print_logarithms(unsigned base) {
    NUMBER(logarithm);
    NUMBER(reciprocal);
    mpfr_log_ui(logarithm, base, NEAREST);
    mpfr_ui_div(reciprocal, 1, logarithm, NEAREST);
    print_constant(base == 2 ? "ln_2" : "ln_10", logarithm);
    print_constant(base == 2 ? "log2_e" : "log10_e", reciprocal);
}

static void print_constants(void) {
    NUMBER(value);
    print_logarithms(2);
    print_logarithms(10);
    stirling_constant(value, NEAREST);
    print_constant("stirling_constant", value);
    mpfr_const_pi(value, NEAREST);
    mpfr_div_ui(value, value, 2, NEAREST);
    print_constant("half_pi", value);
    printf("static const double half_pi_third_part = %a;\n", take_double(value));
}

static void print_two_over_pi(void) {
    enum { WORDS = 20 };
    MPFR_DECL_INIT(rest, 64 * (WORDS + 1));
    mpfr_const_pi(rest, NEAREST);
    mpfr_ui_div(rest, 2, rest, NEAREST);
    printf("\n// 2 / pi in base 2^64, from its whole part on\n"
           "static const uint64_t two_over_pi_bits[] = {");
    for (int i = 0; i < WORDS; i++) {
        printf("%s0x%016lx,", i % 4 ? " " : "\n    ", mpfr_get_ui(rest, MPFR_RNDZ));
        mpfr_frac(rest, rest, NEAREST);
        mpfr_mul_2ui(rest, rest, 64, NEAREST);
    }
    puts("\n};");
}

// Bisects between the pole, where log |gamma| is positive, and half a unit to one side of it.
static void print_lgamma_zero(int pole, double side) {
    NUMBER(offset);
    NUMBER(x);
    mpfr_set_ui(offset, 0, NEAREST);
    for (int bit = 1; bit < 170; bit++) {
        int sign;
        mpfr_add_si(x, offset, pole, NEAREST);
        mpfr_add_d(x, x, ldexp(side, -bit), NEAREST);
        mpfr_lgamma(x, &sign, x, NEAREST);
        if (mpfr_sgn(x) > 0)
            mpfr_add_d(offset, offset, ldexp(side, -bit), NEAREST);
    }
    print_wide("    ", offset, true, ",");
}

int main(void) {
    for (int i = 0; i < MAX_TERMS; i++)
        mpfr_inits2(PRECISION, nodes[i], coefficients[i], (mpfr_ptr)NULL);
    puts("// Printed by test/math/host/coefficients.c. Change that, then run `ninja math-tables`.\n"
         "#ifndef LIBC_MATH_COEFFICIENTS_H\n#define LIBC_MATH_COEFFICIENTS_H\n\n"
         "#include <stdint.h>\n\n#include \"libc/math/wide.h\"\n\n// clang-format off");
    print_constants();
    print_two_over_pi();
    for (size_t i = 0; i < sizeof fits / sizeof *fits; i++)
        print_fit(&fits[i]);
    puts("\n// The zeros of log |gamma| from -2 down to -17, each less its nearest integer\n"
         "static const Wide lgamma_zeros[] = {");
    for (int pole = -2; pole > -17; pole--) {
        print_lgamma_zero(pole, -1);
        print_lgamma_zero(pole - 1, 1);
    }
    puts("};\n// clang-format on\n\n#endif");
}
