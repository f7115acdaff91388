// Annex F's special cases as a program sees them, with the macros of math.h and with fenv.h.
#include <assert.h>
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <limits.h>
#include <math.h>

// Volatile, so that the compiler cannot answer in the library's place.
static volatile double zero = 0, one = 1, infinity = HUGE_VAL, huge = DBL_MAX, tiny = DBL_TRUE_MIN;

static int is_same(double a, double b) {
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

#define GIVES(call, result, error)                                                                 \
    (errno = 0, assert(is_same((double)(call), (double)(result)) && errno == (error)))

static void reports_errors(void) {
    assert(math_errhandling == MATH_ERRNO);
    GIVES(sqrt(-one), NAN, EDOM);
    GIVES(sqrtf((float)-one), NAN, EDOM);
    GIVES(sin(infinity), NAN, EDOM);
    GIVES(fmod(one, zero), NAN, EDOM);
    GIVES(remainder(infinity, one), NAN, EDOM);
    GIVES(pow(-one, one / 2), NAN, EDOM);
    GIVES(pow(-zero, -one), -HUGE_VAL, ERANGE);
    GIVES(log(zero), -HUGE_VAL, ERANGE);
    GIVES(logb(zero), -HUGE_VAL, ERANGE);
    GIVES(exp(huge), HUGE_VAL, ERANGE);
    GIVES(expf(100 * (float)one), HUGE_VALF, ERANGE);
    GIVES(ldexp(-tiny, -2), -0.0, ERANGE);
    GIVES(scalbln(one, LONG_MAX), HUGE_VALL, ERANGE);
    GIVES(fdim(huge, -huge), HUGE_VAL, ERANGE);
    GIVES(nextafter(huge, infinity), HUGE_VAL, ERANGE);
    GIVES(ilogb(zero), FP_ILOGB0, EDOM);
    GIVES(ilogb(zero / zero), FP_ILOGBNAN, EDOM);
    GIVES(lround(huge), LONG_MIN, EDOM);
}

static void keeps_exact_values(void) {
    GIVES(sqrt(-zero), -0.0, 0);
    GIVES(sin(-zero), -0.0, 0);
    GIVES(exp(-infinity), 0, 0);
    GIVES(pow(zero / zero, zero), 1, 0);
    GIVES(pow(-one, infinity), 1, 0);
    GIVES(pow(10 * one, 22), 1e22, 0);
    GIVES(log(one), 0, 0);
    GIVES(fmod(1e300 * one, 7), 1, 0);
    GIVES(round(-one / 4), -0.0, 0);
    GIVES(fmax(zero / zero, one), 1, 0);
    GIVES(lgamma(one), 0, 0);
    assert(signgam == 1);
    GIVES(lgamma(-zero), HUGE_VAL, ERANGE);
    assert(signgam == -1);
    assert(isnan(nan("")) && isnan(nanf("1")) && isnan(nanl("x")));
}

static void classifies(void) {
    assert(fpclassify(zero) == FP_ZERO && fpclassify(tiny) == FP_SUBNORMAL);
    assert(fpclassify(one) == FP_NORMAL && fpclassify((float)huge) == FP_INFINITE);
    assert(fpclassify(zero / zero) == FP_NAN && isunordered(zero / zero, one));
    assert(isfinite(huge) && !isfinite(infinity) && isinf(-infinity) && !isnormal(tiny));
    assert(signbit(-zero) && !signbit(zero) && !islessgreater(zero, -zero));
    assert(isless(zero, tiny) && islessequal(one, one) && !isgreater(zero / zero, one));
    assert(isgreaterequal(infinity, huge));
}

static void has_one_environment(void) {
    fenv_t saved;
    fexcept_t flags;
    assert(fegetround() == FE_TONEAREST && fesetround(FE_TONEAREST) == 0);
    assert(fesetround(FE_TONEAREST + 1) != 0 && feraiseexcept(1) != 0);
    assert(feclearexcept(FE_ALL_EXCEPT) == 0 && fetestexcept(FE_ALL_EXCEPT) == 0);
    assert(fegetexceptflag(&flags, FE_ALL_EXCEPT) == 0);
    assert(fesetexceptflag(&flags, FE_ALL_EXCEPT) == 0);
    assert(fegetenv(&saved) == 0 && fesetenv(FE_DFL_ENV) == 0);
    assert(feholdexcept(&saved) == 0 && feupdateenv(&saved) == 0);
}

// A program may define a name that the library defines too.
double exp10(double x) {
    return -x;
}

int main(void) {
    reports_errors();
    keeps_exact_values();
    classifies();
    has_one_environment();
    assert(exp10(one) == -1);
}
