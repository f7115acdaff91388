// Operations that the compiler expects a library to finish.
// opt: -O0 -O2
// flags: -fno-math-errno
#include <assert.h>

typedef float floats __attribute__((vector_size(8)));

static volatile double one = 1, huge = 1e300, infinity = __builtin_inf(),
                       not_a_number = __builtin_nan("");
static volatile float two = 2;

static int is_near(double value, double expected, double error) {
    return __builtin_fabs(value - expected) <= error;
}

static void math_intrinsics(void) {
    double x = one, whole;
    assert(is_near(__builtin_sin(x), 0.8414709848078965, 2e-16));
    assert(is_near(__builtin_cos(x), 0.5403023058681398, 2e-16));
    assert(is_near(__builtin_exp(x), 2.718281828459045, 5e-16));
    assert(is_near(__builtin_logf(two), 0.69314718056, 6e-8));
    assert(__builtin_fmod(huge, 7 * x) == 1 && __builtin_lround(2.5 * x) == 3);
    assert(__builtin_powi(2 * x, -3 * (int)x) == 0.125 && __builtin_powif(two, 5 * (int)x) == 32);
    assert(__builtin_modf(-2.25 * x, &whole) == -0.25 && whole == -2);
    floats powers = __builtin_elementwise_exp2((floats){two, two + 1});
    assert(powers[0] == 4 && powers[1] == 8);
}

static void complex_numbers(void) {
    _Complex double z = __builtin_complex(3 * one, 4 * one), w = __builtin_complex(one, -2 * one);
    assert(z * w == __builtin_complex(11.0, -2.0) && z * w / w == z);
    _Complex double large = __builtin_complex(huge, huge);
    assert(large / large == 1);
    assert(__builtin_complex(huge, 1 / huge) / __builtin_complex(2 * one, 0.0) ==
           __builtin_complex(huge / 2, 0.5 / huge));
    _Complex double infinite = __builtin_complex(infinity, not_a_number);
    assert(__builtin_isinf(__real__(infinite * z)) && __builtin_isinf(__real__(infinite / z)));
    assert(z / infinite == 0 && __builtin_isinf(__imag__(z / (w - w))));
    _Complex float small = __builtin_complex(two, two);
    assert(small * small / small == small);
}

static void wide_integers(void) {
    __int128 wide = (__int128)(-0x1p100 * one);
    assert(wide == -((__int128)1 << 100) && (double)wide == -0x1p100);
    assert(wide / (__int128)(0x1p90 * one) == -1024 && (wide - 5) % (1 << 20) == -5);
    assert((float)(unsigned __int128)-wide == 0x1p100f);
    assert(__builtin_mul_overflow(wide, wide, &wide));
}

int main(void) {
    math_intrinsics();
    complex_numbers();
    wide_integers();
}
