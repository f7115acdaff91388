// The errors of C23's additions, against the host's long double functions and its own narrowing
// ones.
#include "test/math/host/host_build.h"
#include "test/tap.h"
#include <math.h>
#include <stdlib.h>

typedef double unary(double);
unary device_sinpi, device_cospi, device_tanpi, device_asinpi, device_acospi, device_atanpi,
    device_exp2m1, device_exp10m1, device_log2p1, device_log10p1, device_rsqrt;
typedef double with_count(double, long long);
with_count device_pown, device_rootn, device_compoundn;
float device_fadd(double, double), device_fmul(double, double), device_fdiv(double, double),
    device_fsqrt(double), device_ffma(double, double, double);

enum { CASES = 100000 };

static double worst;

static void compare(double found, long double wanted) {
    double ulps = (double)(fabsl(found - wanted) / ldexpl(1, ilogbl(wanted) - 52));
    if (isnormal((double)wanted) && !(ulps <= worst))
        worst = isnan(ulps) ? INFINITY : ulps;
}

static long double half_turn_sine(long double x) {
    return sinl(M_PIl * (x - rintl(x))) * (fmodl(rintl(x), 2) == 0 ? 1 : -1);
}

static long double half_turn_cosine(long double x) {
    return sinl(M_PIl * (0.5L - fabsl(x - rintl(x)))) * (fmodl(rintl(x), 2) == 0 ? 1 : -1);
}

static bool are_close(void) {
    for (int i = 0; i < CASES; i++) {
        double x = ldexp(2 * drand48() - 1, (int)(lrand48() % 24) - 16),
               large = exp(1400 * drand48() - 700);
        long n = lrand48() % 400 - 200;
        compare(device_sinpi(x), half_turn_sine(x));
        compare(device_cospi(x), half_turn_cosine(x));
        compare(device_tanpi(x), half_turn_sine(x) / half_turn_cosine(x));
        compare(device_asinpi(x), asinl(x) / M_PIl);
        compare(device_acospi(x), acosl(x) / M_PIl);
        compare(device_atanpi(x), atanl(x) / M_PIl);
        compare(device_exp2m1(x), expm1l(x * M_LN2l));
        compare(device_exp10m1(x), expm1l(x * M_LN10l));
        compare(device_log2p1(x), log1pl(x) / M_LN2l);
        compare(device_log10p1(x), log1pl(x) / M_LN10l);
        compare(device_rsqrt(large), 1 / sqrtl(large));
        compare(device_pown(x, n), powl(x, n));
        compare(device_rootn(large, n), powl(large, 1.0L / n));
        compare(device_compoundn(x, n), expl(n * log1pl(x)));
    }
    printf("# worst error: %.2f ulp\n", worst);
    return worst <= 4;
}

// Each result is near a tie between two floats.
static bool round_once(void) {
    bool is_same = true;
    for (int i = 0; i < CASES; i++) {
        double tie = 1 + (double)(2 * (lrand48() % (1 << 23)) + 1) * 0x1p-24, x = drand48() - 0.5,
               y = drand48();
        is_same &= device_fadd(x, tie - x) == fadd(x, tie - x) &&
                   device_fmul(x, tie / x) == fmul(x, tie / x) &&
                   device_fdiv(tie * x, x) == fdiv(tie * x, x) &&
                   device_ffma(x, y, tie - x * y) == ffma(x, y, tie - x * y) &&
                   device_fsqrt(nextafter(tie * tie, 9 * x)) == fsqrt(nextafter(tie * tie, 9 * x));
    }
    return is_same;
}

int main(void) {
    tap_check(are_close(), "powers, logarithms and half turns are within 4 ulp");
    tap_check(round_once(), "narrowing operations round as the host's do");
    return tap_finish();
}
