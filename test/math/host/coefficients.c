// Prints libc/math/float_tables.h or double_tables.h. Argument: float or double.
#include "test/math/host/fit.h"

#include <float.h>
#include <string.h>

enum { EXP_STEP_BITS = 5, ATAN_STEPS = 16, PIECE_BITS = 3, PIECE_ALIGNMENT = 16 };

static bool is_float;
static int bits;

#define BY_TYPE(for_float, for_double) (is_float ? (for_float) : (for_double))

// Removes the nearest real from the value and prints it.
static void print_part(const char *before, mpfr_ptr value, const char *after) {
    double part = is_float ? mpfr_get_flt(value, NEAREST) : mpfr_get_d(value, NEAREST);
    mpfr_sub_d(value, value, part, NEAREST);
    printf("%s%a%s%s", before, part, BY_TYPE("F", ""), after);
}

static void print_wide(const char *before, mpfr_ptr value, const char *after) {
    fputs(before, stdout);
    print_part("{", value, ", ");
    print_part("", value, "}");
    fputs(after, stdout);
}

// The high half is a multiple of the last place of the largest logarithm.
static void print_short_wide(const char *before, mpfr_ptr value, const char *after) {
    int places = BY_TYPE(17, 43);
    double high = ldexp(round(ldexp(mpfr_get_d(value, NEAREST), places)), -places);
    mpfr_sub_d(value, value, high, NEAREST);
    printf("%s{%a%s", before, high, BY_TYPE("F", ""));
    print_part(", ", value, "}");
    fputs(after, stdout);
}

// What goes before an item of a list with that many to a line.
static const char *gap(int index, int per_line) {
    return index % per_line ? " " : "\n    ";
}

// e^(x^2) erfc(x)
static int scaled_erfc(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
    NUMBER(factor);
    mpfr_sqr(factor, x, rounding);
    mpfr_exp(factor, factor, rounding);
    mpfr_erfc(result, x, rounding);
    return mpfr_mul(result, result, factor, rounding);
}

static int three_x_cot(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
    mpfr_cot(result, x, rounding);
    mpfr_mul(result, result, x, rounding);
    return mpfr_mul_ui(result, result, 3, rounding);
}

static int reciprocal_gamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
    mpfr_gamma(result, x, rounding);
    return mpfr_ui_div(result, 1, result, rounding);
}

static int log_gamma_without_zeros(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
    NUMBER(factor);
    mpfr_lngamma(result, x, rounding);
    mpfr_sub_ui(factor, x, 1, rounding);
    mpfr_fms(factor, factor, factor, factor, rounding);
    return mpfr_div(result, result, factor, rounding);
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

static void print_series(struct fit fit) {
    int terms = fit_polynomial(&fit, 1, bits);
    printf("\n// %s, for |x| up to %g\n", fit.formula, fit.high);
    if (fit.is_even && fit.high == (float)fit.high)
        printf("static const real %s_reach = %aF;\n", fit.name, fit.high);
    printf("static const real %s[] = {", fit.name);
    for (int i = 0; i < terms; i++)
        print_part(gap(i, 4), coefficients[i], ",");
    puts("\n};");
}

static void print_odd_series(const char *name, const char *formula, mpfr_function *function,
                             double reach, int extra_bits) {
    print_series(
        (struct fit){name, formula, function, 0, reach, extra_bits, 3, {0, 1}, .is_even = true});
}

static void print_constant(const char *name, mpfr_ptr value) {
    printf("static const struct wide %s = ", name);
    print_wide("", value, ";\n");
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
    mpfr_const_log2(value, NEAREST);
    print_short_wide("static const struct wide short_ln_2 = ", value, ";\n");
    mpfr_set_ui(value, 2, NEAREST);
    mpfr_log10(value, value, NEAREST);
    print_constant("log10_2", value);
    stirling_constant(value, NEAREST);
    print_constant("stirling_constant", value);
    mpfr_const_pi(value, NEAREST);
    mpfr_div_ui(value, value, 2, NEAREST);
    print_constant("half_pi", value);
    print_part("static const real half_pi_third_part = ", value, ";\n");
}

static void print_for_exp(void) {
    NUMBER(power);
    printf(
        "\n// 2^(i / %d)\nenum { EXP_STEP_BITS = %d };\nstatic const struct wide exp_steps[] = {",
        1 << EXP_STEP_BITS, EXP_STEP_BITS);
    for (int i = 0; i < 1 << EXP_STEP_BITS; i++) {
        mpfr_set_si_2exp(power, i, -EXP_STEP_BITS, NEAREST);
        mpfr_exp2(power, power, NEAREST);
        print_wide(gap(i, 2), power, ",");
    }
    puts("\n};");
    print_series((struct fit){"exp_series", "e^x - 1 = x + x^2 P(x)", mpfr_expm1, -0.0109, 0.0109,
                              4, .power = 2, .leading = {0, 1}});
}

// The centres are evenly spaced in their bits. c has one bit more than it takes to tell them apart,
// and is 1 on both sides of 1, so that nothing cancels there.
static void print_for_log(void) {
    const double first = 45.0 / 64;
    int row_bits = BY_TYPE(5, 7), rows = 1 << row_bits;
    NUMBER(value);
    printf("\nenum { LOG_ROW_BITS = %d };\nstatic const real first_log_centre = %aF;\n"
           "static const struct log_row {\n    struct wide minus_log;\n    _Alignas(8) real c;\n} "
           "log_rows[] = {",
           row_bits, first);
    double centre = first;
    for (int i = 0; i < rows; i++) {
        double unit = centre < 1 ? 1.0 / rows : 0.5 / rows;
        double c = centre == 1 - unit / 2 ? 1 : round(1 / centre / unit) * unit;
        mpfr_set_d(value, c, NEAREST);
        mpfr_ui_div(value, 1, value, NEAREST);
        mpfr_log(value, value, NEAREST);
        print_short_wide(i % 2 ? " {" : "\n    {", value, "");
        printf(", %aF},", c);
        centre += centre < 1 ? 0.5 / rows : 1.0 / rows;
    }
    puts("\n};");
    double reach = 0.76 / rows;
    print_series((struct fit){"log_series", "log(1 + x) = x + x^2 P(x)", mpfr_log1p, -reach, reach,
                              4, .power = 2, .leading = {0, 1}});
    print_series((struct fit){"precise_log_series",
                              "log(1 + x) = x - x^2 / 2 - x^3 P(x) / 2",
                              mpfr_log1p,
                              -reach,
                              reach,
                              BY_TYPE(12, 14),
                              3,
                              {0, 1, -0.5},
                              .factor = -2});
}

static void print_two_over_pi(void) {
    int word_bits = BY_TYPE(32, 64), words = BY_TYPE(8, 20);
    MPFR_DECL_INIT(rest, 64 * 21);
    mpfr_const_pi(rest, NEAREST);
    mpfr_ui_div(rest, 2, rest, NEAREST);
    printf("\n// 2 / pi in base 2^%d, from its whole part on\n"
           "static const real_bits two_over_pi_bits[] = {",
           word_bits);
    for (int i = 0; i < words; i++) {
        printf("%s0x%0*lx,", gap(i, 4), word_bits / 4, mpfr_get_ui(rest, MPFR_RNDZ));
        mpfr_frac(rest, rest, NEAREST);
        mpfr_mul_2si(rest, rest, word_bits, NEAREST);
    }
    puts("\n};");
}

static void print_for_angles(void) {
    // A rough count of quarter turns leaves a little over pi/4.
    double reach = BY_TYPE(0.791, 0.786);
    print_two_over_pi();
    print_odd_series("sine_series", "sin x = x + x^3 P(x^2)", mpfr_sin, reach, 3);
    print_series((struct fit){"cosine_series",
                              "cos x = 1 - x^2 / 2 + x^4 P(x^2)",
                              mpfr_cos,
                              0,
                              reach,
                              4,
                              4,
                              {1, 0, -0.5},
                              .is_even = true});
    print_series((struct fit){"cotangent_series",
                              "3x cot x = 3 - x^2 + x^4 P(x^2)",
                              three_x_cot,
                              0,
                              reach,
                              3,
                              4,
                              {3, 0, -1},
                              .is_even = true});
    print_odd_series("asin_series", "asin x = x + x^3 P(x^2)", mpfr_asin, 0.578125, 3);
    print_odd_series("atan_series", "atan x = x + x^3 P(x^2)", mpfr_atan, 0.035, 4);

    NUMBER(x);
    NUMBER(y);
    printf("\n// The angles of the points (%1$d, i), (i, %1$d), (-%1$d, i) and (-i, %1$d)\n"
           "enum { ATAN_STEPS = %1$d };\nstatic const struct wide atan_steps[][ATAN_STEPS + 1] = {",
           ATAN_STEPS);
    for (int octant = 0; octant < 4; octant++) {
        fputs(octant ? "\n}, {" : "{", stdout);
        for (int i = 0; i <= ATAN_STEPS; i++) {
            mpfr_set_si(x, (octant & 2 ? -1 : 1) * (octant & 1 ? i : ATAN_STEPS), NEAREST);
            mpfr_set_si(y, octant & 1 ? ATAN_STEPS : i, NEAREST);
            mpfr_atan2(y, y, x, NEAREST);
            print_wide(gap(i, 2), y, ",");
        }
    }
    puts("\n}};");
}

static struct fit piece_at(struct fit fit, double start) {
    fit.high = ldexp(0.5, ilogb(start) - PIECE_BITS);
    fit.low = -fit.high;
    fit.centre = start + fit.high;
    return fit;
}

// The fit's range is the whole function's. All pieces get as many terms as fill the rows.
static void print_pieces(struct fit whole) {
    int terms = 1, per_load = PIECE_ALIGNMENT / BY_TYPE(4, 8);
    for (struct fit fit = piece_at(whole, whole.low); fit.centre < whole.high;
         fit = piece_at(whole, fit.centre + fit.high))
        terms = fit_polynomial(&fit, terms, bits);
    int length = (terms + per_load) / per_load * per_load;
    printf("\n// %s, from %g to %g\nstatic const real %s_start = %aF;\n"
           "static const _Alignas(PIECE_ALIGNMENT) real %s[][%d] = {\n",
           whole.formula, whole.low, whole.high, whole.name, whole.low, whole.name, length);
    for (struct fit fit = piece_at(whole, whole.low); fit.centre < whole.high;
         fit = piece_at(whole, fit.centre + fit.high)) {
        interpolate(&fit, length - 1);
        print_part("    {", coefficients[0], "");
        for (int i = 1; i < length; i++)
            print_part(i % 4 ? ", " : ",\n     ", coefficients[i - 1], "");
        puts("},");
    }
    puts("};");
}

// Bisects between the pole, where log |gamma| is positive, and half a unit to one side of it.
static void print_lgamma_zero(const char *before, int pole, double side) {
    NUMBER(offset);
    NUMBER(x);
    mpfr_set_ui(offset, 0, NEAREST);
    for (int bit = 1; bit < 2 * bits + 60; bit++) {
        int sign;
        mpfr_add_si(x, offset, pole, NEAREST);
        mpfr_add_d(x, x, ldexp(side, -bit), NEAREST);
        mpfr_lgamma(x, &sign, x, NEAREST);
        if (mpfr_sgn(x) > 0)
            mpfr_add_d(offset, offset, ldexp(side, -bit), NEAREST);
    }
    print_wide(before, offset, ",");
}

static void print_for_gamma(void) {
    print_pieces((struct fit){"gamma_pieces", "gamma(x)", mpfr_gamma, 1, 2, .extra_bits = 4});
    print_pieces((struct fit){"lgamma_pieces", "log gamma(x) / ((x - 1) (x - 2))",
                              log_gamma_without_zeros, 0.5, 8, .extra_bits = 4});
    print_series((struct fit){"stirling_series",
                              "The error of Stirling's formula at 1 / x is x P(x^2)",
                              stirling_error, 0, 0.125, -1, 1, .is_even = true});

    struct fit fit = {"reciprocal_gamma_near_1",
                      "1 / gamma(1 + x)",
                      reciprocal_gamma,
                      -0.5,
                      0.5,
                      12,
                      .centre = 1};
    int terms = fit_polynomial(&fit, 1, bits), wide_terms = terms;
    // Reals carry the last terms, for as long as their rounding stays within the precision.
    for (double tail = 0; tail < ldexp(1, -fit.extra_bits); wide_terms--)
        tail +=
            fabs(mpfr_get_d(coefficients[wide_terms - 1], NEAREST)) * pow(fit.high, wide_terms - 1);
    printf("\n// %s, for |x| up to %g\nenum { RECIPROCAL_GAMMA_WIDE_TERMS = %d };\n"
           "static const struct wide %s[] = {",
           fit.formula, fit.high, wide_terms + 1, fit.name);
    for (int i = 0; i < terms; i++)
        print_wide(gap(i, 2), coefficients[i], ",");

    fputs("\n};\n\n// The zeros of log |gamma| from -2 down, each less its nearest integer\n"
          "static const struct wide lgamma_zeros[] = {",
          stdout);
    for (int pole = -2; pole > BY_TYPE(-11, -17); pole--) {
        print_lgamma_zero("\n    ", pole, -1);
        print_lgamma_zero(" ", pole - 1, 1);
    }
    puts("\n};");
}

int main(int argc, char **argv) {
    is_float = argc == 2 && strcmp(argv[1], "float") == 0;
    if (!is_float && (argc != 2 || strcmp(argv[1], "double") != 0)) {
        fputs("usage: coefficients float|double\n", stderr);
        return 2;
    }
    bits = BY_TYPE(FLT_MANT_DIG, DBL_MANT_DIG);
    for (int i = 0; i < MAX_TERMS; i++)
        mpfr_inits2(PRECISION, nodes[i], coefficients[i], (mpfr_ptr)NULL);
    printf(
        "// Printed by test/math/host/coefficients.c. Change that, then run `ninja math-tables`.\n"
        "#ifndef LIBC_MATH_%1$s_TABLES_H\n#define LIBC_MATH_%1$s_TABLES_H\n\n"
        "#include \"libc/math/wide.h\"\n\n// clang-format off\n",
        BY_TYPE("FLOAT", "DOUBLE"));
    print_constants();
    print_for_exp();
    print_for_log();
    print_for_angles();
    print_odd_series("sinh_series", "sinh x = x + x^3 P(x^2)", mpfr_sinh, 1, 4);
    print_odd_series("tanh_series", "tanh x = x + x^3 P(x^2)", mpfr_tanh, 0.65625, 5);
    print_odd_series("atanh_series", "atanh x = x + x^3 P(x^2)", mpfr_atanh, 0.25, 4);
    print_series((struct fit){
        "erf_series", "erf x = x + x P(x^2)", mpfr_erf, 0, 0.5, 6, 1, {0, 1}, .is_even = true});
    printf("\nenum { PIECE_BITS = %d, PIECE_ALIGNMENT = %d };\n", PIECE_BITS, PIECE_ALIGNMENT);
    print_pieces(
        (struct fit){"erf_pieces", "erf(x)", mpfr_erf, 0.5, BY_TYPE(4, 6), .extra_bits = 4});
    print_pieces((struct fit){"erfc_pieces", "e^(x^2) erfc(x)", scaled_erfc, 0.5, BY_TYPE(11, 28),
                              .extra_bits = 4});
    print_for_gamma();
    puts("// clang-format on\n\n#endif");
}
