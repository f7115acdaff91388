// The complex functions of the host build against the host's libm, part by part.
#include <complex.h>
#include <float.h>

#include "test/math/cases.h"
#include "test/math/host/host_build.h"
#include "test/tap.h"

typedef double complex Complex;

// Ours and the host's errors together, in epsilons of each part.
enum { TOLERANCE = 8, CASES = 50000 };

// clang-format off
#define COMPLEX_FUNCTIONS(X) \
    X(csqrt) X(cexp) X(clog) X(cproj) X(csin) X(ccos) X(ctan) X(csinh) X(ccosh) X(ctanh) \
    X(casin) X(cacos) X(catan) X(casinh) X(cacosh) X(catanh)
// clang-format on
#define DECLARE(name) Complex device_##name(Complex);
COMPLEX_FUNCTIONS(DECLARE)
Complex device_cpow(Complex, Complex);

// Annex G leaves many signs open when an argument is not finite.
static bool part_agrees(double ours, double theirs, bool sign_matters) {
    if (!sign_matters) {
        ours = fabs(ours);
        theirs = fabs(theirs);
    }
    if (!isfinite(theirs))
        return isnan(theirs) ? isnan(ours) : ours == theirs;
    double allowed = (double)TOLERANCE * fmax(fabs(theirs) * DBL_EPSILON, DBL_TRUE_MIN);
    return fabs(ours - theirs) <= allowed && signbit(ours) == signbit(theirs);
}

static Complex argument_of(unsigned index) {
    if (index < PAIRED_VALUES * PAIRED_VALUES)
        return __builtin_complex(special_value(index % PAIRED_VALUES),
                                 special_value(index / PAIRED_VALUES));
    const struct math_function range = {.low = -3, .high = 3};
    return __builtin_complex(seeded_value(&range, DOUBLE, 2 * index),
                             seeded_value(&range, DOUBLE, 2 * index + 1));
}

static bool agrees(Complex (*ours)(Complex), Complex (*theirs)(Complex)) {
    unsigned failures = 0;
    for (unsigned index = 0; index < CASES; index++) {
        Complex z = argument_of(index), got = ours(z), wanted = theirs(z);
        bool sign_matters = !isnan(creal(z)) && !isnan(cimag(z)) && !isnan(creal(wanted)) &&
                            !isnan(cimag(wanted)) && !(isinf(creal(z)) && isinf(cimag(z)));
        if (part_agrees(creal(got), creal(wanted), sign_matters) &&
            part_agrees(cimag(got), cimag(wanted), sign_matters))
            continue;
        if (failures++ < 5)
            printf("# at (%a, %a): (%a, %a), wanted (%a, %a)\n", creal(z), cimag(z), creal(got),
                   cimag(got), creal(wanted), cimag(wanted));
    }
    return failures == 0;
}

static bool powers_agree(void) {
    for (uint64_t seed = 0; seed < CASES; seed += 4) {
        double part[4];
        for (unsigned i = 0; i < 4; i++)
            part[i] = any_magnitude(scrambled(seed + i), -4, 2);
        Complex base = __builtin_complex(part[0], part[1]),
                exponent = __builtin_complex(part[2], part[3]);
        if (!(cabs(device_cpow(base, exponent) / cpow(base, exponent) - 1) < 1e-14))
            return false;
    }
    return true;
}

int main(void) {
#define CHECK(name) tap_check(agrees(device_##name, name), #name " agrees with the host's");
    COMPLEX_FUNCTIONS(CHECK)
    tap_check(powers_agree(), "cpow agrees with the host's");
    return tap_finish();
}
