// What the link step puts in place of a float function under -ffast-math: the GPU's own
// approximations. Their results differ between vendors.
#define MATH_FLOAT
#include "libc/math/real.h"

#include <math.h>

#if defined(__NVPTX__)
#define HARDWARE_EXP2 __nvvm_ex2_approx_ftz_f
#define HARDWARE_LOG2 __nvvm_lg2_approx_ftz_f
#define HARDWARE_SINE __nvvm_sin_approx_ftz_f
#define HARDWARE_COSINE __nvvm_cos_approx_ftz_f
#define HARDWARE_RECIPROCAL __nvvm_rcp_approx_ftz_f
#else
#define HARDWARE_EXP2 __builtin_amdgcn_exp2f
#define HARDWARE_LOG2 __builtin_amdgcn_logf
#define HARDWARE_SINE(x) __builtin_amdgcn_sinf(fraction_of_turn(x))
#define HARDWARE_COSINE(x) __builtin_amdgcn_cosf(fraction_of_turn(x))
#define HARDWARE_RECIPROCAL __builtin_amdgcn_rcpf

// AMD's instructions take turns, and on some GPUs only a few hundred of them.
KERNEL float fraction_of_turn(float radians) {
    float turns = radians * (float)(M_1_PI / 2);
    return turns - nearest_integer(turns);
}
#endif

float __lanec_approximate_sinf(float x) {
    return HARDWARE_SINE(x);
}

float __lanec_approximate_cosf(float x) {
    return HARDWARE_COSINE(x);
}

float __lanec_approximate_tanf(float x) {
    return HARDWARE_SINE(x) * HARDWARE_RECIPROCAL(HARDWARE_COSINE(x));
}

float __lanec_approximate_expf(float x) {
    return HARDWARE_EXP2(x * (float)M_LOG2E);
}

float __lanec_approximate_exp2f(float x) {
    return HARDWARE_EXP2(x);
}

float __lanec_approximate_exp10f(float x) {
    return HARDWARE_EXP2(x * (float)(M_LN10 * M_LOG2E));
}

float __lanec_approximate_logf(float x) {
    return HARDWARE_LOG2(x) * (float)M_LN2;
}

float __lanec_approximate_log2f(float x) {
    return HARDWARE_LOG2(x);
}

float __lanec_approximate_log10f(float x) {
    return HARDWARE_LOG2(x) * (float)(M_LN2 * M_LOG10E);
}

// A negative base, and 0 to the power 0, are finite cases that programs may still count on.
float __lanec_approximate_powf(float x, float y) {
    float power = y == 0 ? 1 : HARDWARE_EXP2(y * HARDWARE_LOG2(magnitude(x)));
    return is_integer(y / 2) ? power : with_sign_of(power, x);
}
