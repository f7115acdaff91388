// C23's additions at chosen points, in each type. The host's c23_test measures their errors.
// flags: -fno-builtin
#define _ISOC23_SOURCE
#include <assert.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>

#define NEAR(value, wanted) (fabs((double)(value) - (wanted)) < 1e-6)

#define CHECK_TYPE(Type, f, epsilon)                                                               \
    static void check_##f(void) {                                                                  \
        assert(sinpi##f(-2.5F) == -1 && signbit(sinpi##f(-1)) && !signbit(cospi##f(1.5F)) &&       \
               NEAR(tanpi##f(0.25F), 1));                                                          \
        assert(asinpi##f(1) == 0.5 && acospi##f(-1) == 1 && atanpi##f(1) == 0.25 &&                \
               atan2pi##f(1, -1) == 0.75);                                                         \
        assert(exp2m1##f(3) == 7 && NEAR(exp10m1##f(2), 99) && logp1##f(0) == 0 &&                 \
               log2p1##f(7) == 3 && NEAR(log10p1##f(99), 2));                                      \
        assert(rsqrt##f(4) == 0.5 && pown##f(-1, LLONG_MAX) == -1 && isnan(powr##f(0, 0)) &&       \
               errno == EDOM);                                                                     \
        assert(NEAR(rootn##f(-27, 3), -3) && compoundn##f(1, -2) == 0.25);                         \
        assert(nextup##f(1) == 1 + (epsilon) && nextdown##f(1) == 1 - (epsilon) / 2 &&             \
               llogb##f(8) == 3);                                                                  \
        assert(isnan(fmaximum##f(1, NAN)) && signbit(fminimum##f(0, -0.0F)) &&                     \
               fmaximum_num##f(NAN, 1) == 1 && fminimum_num##f(1, NAN) == 1);                      \
        assert(fmaximum_mag##f(-2, 1) == -2 && fminimum_mag##f(-2, 1) == 1 &&                      \
               fmaximum_mag_num##f(-2, 2) == 2 && fminimum_mag_num##f(NAN, 3) == 3);               \
        assert(fromfp##f(-2.5F, FP_INT_TONEAREST, 2) == -2 &&                                      \
               isnan(fromfpx##f(1.5F, FP_INT_UPWARD, 2)));                                         \
        assert(ufromfp##f(3.5F, FP_INT_DOWNWARD, 2) == 3 &&                                        \
               isnan(ufromfpx##f(-1, FP_INT_TOWARDZERO, 9)));                                      \
        Type result, two = 2;                                                                      \
        assert(canonicalize##f(&result, &two) == 0 && result == 2 && !iszero(two) &&               \
               !issubnormal(two));                                                                 \
    }

CHECK_TYPE(double, , DBL_EPSILON)
CHECK_TYPE(float, f, FLT_EPSILON)
CHECK_TYPE(long double, l, LDBL_EPSILON)

int main(void) {
    check_();
    check_f();
    check_l();
    // Rounded twice, each would be a tie and go down to 1.
    const long double tie = 1 + 0x1p-24;
    assert(faddl(tie, 0x1p-80) > 1 && fsubl(tie, -0x1p-80) > 1 && ffmal(0x1p-40, 0x1p-40, tie) > 1);
    assert(fmull(2, 3) == 6 && fdivl(1, 3) == 1.0F / 3 && fsqrtl(9) == 3);
    assert(fadd(1, 2) == 3 && fsub(1, 2) == -1 && fmul(2, 3) == 6 && fdiv(1, 2) == 0.5 &&
           ffma(2, 3, 4) == 10 && fsqrt(9) == 3);
    assert(daddl(1, 2) == 3 && dsubl(1, 2) == -1 && dmull(2, 3) == 6 && ddivl(1, 2) == 0.5 &&
           dfmal(2, 3, 4) == 10 && dsqrtl(9) == 3);
}
