// The host build against MPFR, and where results are exact against the host's libm.
// Usage: accuracy_test [SEEDED_CASES]
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <mpfr.h>

#include "test/math/cases.h"
#include "test/math/host/bounds.h"
#include "test/math/host/host_build.h"
#include "test/tap.h"

enum { PRECISION = 80, DEFAULT_CASES = 4000 };

typedef int Unary(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef int Binary(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

static int mpfr_log_abs_gamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
    int sign;
    return mpfr_lgamma(result, &sign, x, rounding);
}

#define REFERENCE(d, f, l, SHAPE, arguments, low, high, reference) (void (*)(void))(reference),
static void (*const references[FUNCTIONS])(void) = {INEXACT_FUNCTIONS(REFERENCE)};

// What has been seen of one function so far.
struct tally {
    int function;
    double worst[TYPES];      // in ulp, of results in the normal range
    double worst_tiny[TYPES]; // of subnormal results
    unsigned failures;
};

static bool same(double a, double b) {
    return isnan(a) ? isnan(b) : a == b && signbit(a) == signbit(b);
}

static void fail(struct tally *tally, enum floating_type type, const double argument[3],
                 double result, double wanted) {
    if (tally->failures++ < 5)
        printf("# %s%s(%a, %a, %a) gave %a with errno %d; wanted %a\n",
               math_functions[tally->function].name, (const char *[]){"", "f", "l"}[type],
               argument[0], argument[1], argument[2], result, device_errno, wanted);
}

static double call(const struct tally *tally, enum floating_type type, const double argument[3]) {
    device_errno = 0;
    return device_math_functions[tally->function].call[type](argument);
}

// Sets `exact`, and returns the errno that C asks for beside this result.
static int compute_exactly(mpfr_ptr exact, int function, const double argument[3], double result) {
    MPFR_DECL_INIT(x, DBL_MANT_DIG);
    MPFR_DECL_INIT(y, DBL_MANT_DIG);
    mpfr_set_d(x, argument[0], MPFR_RNDN);
    mpfr_set_d(y, argument[1], MPFR_RNDN);
    mpfr_clear_flags();
    if (math_functions[function].arguments == 1)
        ((Unary *)references[function])(exact, x, MPFR_RNDN);
    else
        ((Binary *)references[function])(exact, x, y, MPFR_RNDN);
    if (mpfr_nan_p(exact))
        return mpfr_nan_p(x) || mpfr_nan_p(y) ? 0 : EDOM;
    bool is_pole = mpfr_divby0_p();
    bool is_lost = (result == 0 || isinf(result)) && (mpfr_regular_p(exact) || mpfr_inexflag_p());
    return is_pole || is_lost ? ERANGE : 0;
}

static double error_in_ulps(mpfr_ptr exact, enum floating_type type, double result) {
    long exponent = mpfr_get_exp(exact), least = type == FLOAT ? FLT_MIN_EXP : DBL_MIN_EXP;
    long last_place =
        (exponent > least ? exponent : least) - (type == FLOAT ? FLT_MANT_DIG : DBL_MANT_DIG);
    mpfr_sub_d(exact, exact, result, MPFR_RNDN);
    mpfr_div_2si(exact, exact, last_place, MPFR_RNDN);
    return fabs(mpfr_get_d(exact, MPFR_RNDN));
}

static void check_inexact(struct tally *tally, enum floating_type type, double argument[3]) {
    if (type == FLOAT)
        for (int i = 0; i < 2; i++)
            argument[i] = (double)(float)argument[i];
    double result = call(tally, type, argument);
    MPFR_DECL_INIT(exact, PRECISION);
    bool is_right = compute_exactly(exact, tally->function, argument, result) == device_errno;
    double nearest =
        type == FLOAT ? (double)mpfr_get_flt(exact, MPFR_RNDN) : mpfr_get_d(exact, MPFR_RNDN);
    if (!isfinite(nearest) || !mpfr_regular_p(exact) || mpfr_cmp_d(exact, nearest) == 0) {
        is_right &= same(result, nearest);
    } else {
        double error = error_in_ulps(exact, type, result);
        bool is_tiny = fabs(nearest) <= (type == FLOAT ? FLT_MIN : DBL_MIN);
        double *worst = is_tiny ? &tally->worst_tiny[type] : &tally->worst[type];
        *worst = fmax(*worst, error);
        is_right &= error < 1 && signbit(result) == signbit(nearest);
    }
    if (!is_right)
        fail(tally, type, argument, result, nearest);
}

static void check(struct tally *tally, enum floating_type type, double argument[3]) {
    if (references[tally->function] && type != LONG_DOUBLE) {
        check_inexact(tally, type, argument);
        return;
    }
    const struct math_function *table =
        type == LONG_DOUBLE ? device_math_functions : math_functions;
    double wanted = table[tally->function].call[type == FLOAT ? FLOAT : DOUBLE](argument);
    double result = call(tally, type, argument);
    if (!same(result, wanted))
        fail(tally, type, argument, result, wanted);
}

// The doubles next to a point, and others at every scale of distance from it.
static void check_around(struct tally *tally, double point) {
    for (int side = -1; side <= 1; side += 2)
        for (uint64_t step = 0; step < 1ULL << 51; step += 1 + step / 4) {
            union punned x = {.value = point};
            x.bits += (uint64_t)side * step;
            check(tally, DOUBLE, (double[]){x.value, 1, 1});
        }
}

// Each half unit below -2 holds one zero, where the host's lgamma changes sign.
static void check_zeros_of_lgamma(struct tally *tally) {
    check_around(tally, 1);
    check_around(tally, 2);
    for (int halves = 4; halves < 40; halves++) {
        double pole = -(halves + halves % 2) / 2.0, middle = -(halves + 1 - halves % 2) / 2.0;
        for (int step = 0; step < DBL_MANT_DIG; step++)
            *(lgamma((pole + middle) / 2) > 0 ? &pole : &middle) = (pole + middle) / 2;
        check_around(tally, middle);
    }
}

// Where results are nearly out of range, the logarithm's error is magnified most.
static void check_extreme_powers(struct tally *tally, unsigned cases) {
    for (uint64_t seed = 0; seed < cases; seed++) {
        double base = 1 + any_magnitude(scrambled(seed), seed & 1 ? -50 : -9, 0);
        check(tally, DOUBLE, (double[]){base, (seed & 2 ? 700 : -700) / log(base), 1});
        base = (float)(1 + any_magnitude(scrambled(seed), seed & 1 ? -22 : -7, 0));
        check(tally, FLOAT, (double[]){base, (seed & 2 ? 86 : -86) / log(base), 1});
    }
}

static void check_hard_places(struct tally *tally, const char *name, unsigned cases) {
    if (!strcmp(name, "lgamma"))
        check_zeros_of_lgamma(tally);
    if (!strcmp(name, "tan"))
        check_around(tally, M_PI_4);
    if (!strcmp(name, "pow"))
        check_extreme_powers(tally, cases);
    if (!strcmp(name, "sin") || !strcmp(name, "cos") || !strcmp(name, "tan"))
        for (uint64_t seed = 0; seed < cases; seed++)
            check(tally, DOUBLE,
                  (double[]){trunc(any_magnitude(scrambled(seed), 0, 40)) * M_PI_2, 1, 1});
}

static bool is_as_documented(const struct tally *tally, const char *name, enum floating_type type) {
    return tally->worst[type] <= documented_bound(name, type) &&
           tally->worst_tiny[type] <= subnormal_bound(type);
}

int main(int argc, char **argv) {
    unsigned cases = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : DEFAULT_CASES;
    for (int i = 0; i < FUNCTIONS; i++) {
        const struct math_function *function = &math_functions[i];
        struct tally tally = {.function = i};
        for (unsigned index = 0; index < special_cases(function) + cases; index++)
            for (enum floating_type type = 0; type < TYPES; type++) {
                double argument[3];
                make_case(function, type, index, argument);
                check(&tally, type, argument);
            }
        check_hard_places(&tally, function->name, cases);

        char title[160];
        if (references[i]) {
            snprintf(
                title, sizeof title,
                "%s is as accurate as documented (double %.3f, float %.3f, subnormal %.3f, %.3f)",
                function->name, tally.worst[DOUBLE], tally.worst[FLOAT], tally.worst_tiny[DOUBLE],
                tally.worst_tiny[FLOAT]);
            tally.failures += !is_as_documented(&tally, function->name, DOUBLE) ||
                              !is_as_documented(&tally, function->name, FLOAT);
        } else {
            snprintf(title, sizeof title, "%s is exact", function->name);
        }
        tap_check(tally.failures == 0, title);
    }
    return tap_finish();
}
