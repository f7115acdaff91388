#ifndef _MATH_H
#define _MATH_H

#include <features.h>

__BEGIN_DECLS

#define HUGE_VAL (__builtin_huge_val())

double acos(double);
double asin(double);
double atan(double);
double atan2(double, double);
double cos(double);
double sin(double);
double tan(double);
double cosh(double);
double sinh(double);
double tanh(double);
double exp(double);
double log(double);
double log10(double);
double pow(double, double);
double sqrt(double);
double ceil(double);
double floor(double);
double modf(double, double *);
double fmod(double, double);
double frexp(double, int *);
double ldexp(double, int);
double fabs(double);

#ifdef __LANEC_C99
typedef float float_t;
typedef double double_t;

#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VALL (__builtin_huge_vall())
#ifndef INFINITY /* C23 has these two in float.h as well. */
#define INFINITY (__builtin_inff())
#endif
#ifndef NAN
#define NAN (__builtin_nanf(""))
#endif

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

#define FP_FAST_FMA 1
#define FP_FAST_FMAF 1
#define FP_FAST_FMAL 1

#define FP_ILOGB0 (-__INT_MAX__ - 1)
#define FP_ILOGBNAN FP_ILOGB0

/* GPUs have no exception flags, so errno is the only report. Under -fno-math-errno the compiler
   may replace a call by an instruction, and then there is none. */
#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#ifdef __NO_MATH_ERRNO__
#define math_errhandling 0
#else
#define math_errhandling MATH_ERRNO
#endif

#define fpclassify(x) __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf_sign(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)

/* Trigonometric */
float acosf(float);
long double acosl(long double);
float asinf(float);
long double asinl(long double);
float atanf(float);
long double atanl(long double);
float atan2f(float, float);
long double atan2l(long double, long double);
float cosf(float);
long double cosl(long double);
float sinf(float);
long double sinl(long double);
float tanf(float);
long double tanl(long double);

/* Hyperbolic */
double acosh(double);
float acoshf(float);
long double acoshl(long double);
double asinh(double);
float asinhf(float);
long double asinhl(long double);
double atanh(double);
float atanhf(float);
long double atanhl(long double);
float coshf(float);
long double coshl(long double);
float sinhf(float);
long double sinhl(long double);
float tanhf(float);
long double tanhl(long double);

/* Exponential and logarithmic */
float expf(float);
long double expl(long double);
double exp2(double);
float exp2f(float);
long double exp2l(long double);
double expm1(double);
float expm1f(float);
long double expm1l(long double);
float logf(float);
long double logl(long double);
float log10f(float);
long double log10l(long double);
double log1p(double);
float log1pf(float);
long double log1pl(long double);
double log2(double);
float log2f(float);
long double log2l(long double);

/* Powers and roots */
double cbrt(double);
float cbrtf(float);
long double cbrtl(long double);
double hypot(double, double);
float hypotf(float, float);
long double hypotl(long double, long double);
float powf(float, float);
long double powl(long double, long double);
float sqrtf(float);
long double sqrtl(long double);

/* Error and gamma functions */
double erf(double);
float erff(float);
long double erfl(long double);
double erfc(double);
float erfcf(float);
long double erfcl(long double);
double lgamma(double);
float lgammaf(float);
long double lgammal(long double);
double tgamma(double);
float tgammaf(float);
long double tgammal(long double);

/* Nearest integers */
float ceilf(float);
long double ceill(long double);
float floorf(float);
long double floorl(long double);
double nearbyint(double);
float nearbyintf(float);
long double nearbyintl(long double);
double rint(double);
float rintf(float);
long double rintl(long double);
long lrint(double);
long lrintf(float);
long lrintl(long double);
__extension__ long long llrint(double);
__extension__ long long llrintf(float);
__extension__ long long llrintl(long double);
double round(double);
float roundf(float);
long double roundl(long double);
long lround(double);
long lroundf(float);
long lroundl(long double);
__extension__ long long llround(double);
__extension__ long long llroundf(float);
__extension__ long long llroundl(long double);
double trunc(double);
float truncf(float);
long double truncl(long double);
float modff(float, float *);
long double modfl(long double, long double *);

/* Remainders */
float fmodf(float, float);
long double fmodl(long double, long double);
double remainder(double, double);
float remainderf(float, float);
long double remainderl(long double, long double);
double remquo(double, double, int *);
float remquof(float, float, int *);
long double remquol(long double, long double, int *);

/* Exponents */
float frexpf(float, int *);
long double frexpl(long double, int *);
int ilogb(double);
int ilogbf(float);
int ilogbl(long double);
float ldexpf(float, int);
long double ldexpl(long double, int);
double logb(double);
float logbf(float);
long double logbl(long double);
double scalbn(double, int);
float scalbnf(float, int);
long double scalbnl(long double, int);
double scalbln(double, long);
float scalblnf(float, long);
long double scalblnl(long double, long);

/* Signs, neighbours and arithmetic */
double copysign(double, double);
float copysignf(float, float);
long double copysignl(long double, long double);
float fabsf(float);
long double fabsl(long double);
double nan(const char *);
float nanf(const char *);
long double nanl(const char *);
double nextafter(double, double);
float nextafterf(float, float);
long double nextafterl(long double, long double);
double nexttoward(double, long double);
float nexttowardf(float, long double);
long double nexttowardl(long double, long double);
double fdim(double, double);
float fdimf(float, float);
long double fdiml(long double, long double);
double fmax(double, double);
float fmaxf(float, float);
long double fmaxl(long double, long double);
double fmin(double, double);
float fminf(float, float);
long double fminl(long double, long double);
double fma(double, double, double);
float fmaf(float, float, float);
long double fmal(long double, long double, long double);
#endif

#if defined(__LANEC_EXTENSIONS) || defined(_USE_MATH_DEFINES)
#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.434294481903251827651
#define M_LN2 0.693147180559945309417
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.785398163397448309616
#define M_1_PI 0.318309886183790671538
#define M_2_PI 0.636619772367581343076
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.707106781186547524401
#define MAXFLOAT __FLT_MAX__

/* One for the whole grid: threads that want the sign of gamma call lgamma_r. */
extern int signgam;
double j0(double);
double j1(double);
double jn(int, double);
double y0(double);
double y1(double);
double yn(int, double);
double lgamma_r(double, int *);
float lgammaf_r(float, int *);
long double lgammal_r(long double, int *);
#endif

#ifdef __LANEC_C23
double exp10(double);
float exp10f(float);
long double exp10l(long double);
double roundeven(double);
float roundevenf(float);
long double roundevenl(long double);
void sincos(double, double *, double *);
void sincosf(float, float *, float *);
void sincosl(long double, long double *, long double *);

/* The compiler does not know these two, so it would not choose the GPU's approximations for them.
 */
#ifdef __FAST_MATH__
extern __inline__ __attribute__((__gnu_inline__)) float exp10f(float __x) {
    return __builtin_exp2f(__x * 3.32192809F);
}
extern __inline__ __attribute__((__gnu_inline__)) void sincosf(float __x, float *__s, float *__c) {
    *__s = __builtin_sinf(__x);
    *__c = __builtin_cosf(__x);
}
#endif
#endif

#if defined(__LANEC_ALL_C23) && (!defined(__cplusplus) || defined(_ISOC23_SOURCE))
#define FP_INT_UPWARD 0
#define FP_INT_DOWNWARD 1
#define FP_INT_TOWARDZERO 2
#define FP_INT_TONEARESTFROMZERO 3
#define FP_INT_TONEAREST 4
#define FP_LLOGB0 (-__LONG_MAX__ - 1)
#define FP_LLOGBNAN FP_LLOGB0

#define iscanonical(x) ((void)(x), 1)
#define issignaling(x) __builtin_issignaling(x)
#define issubnormal(x) __builtin_issubnormal(x)
#define iszero(x) __builtin_iszero(x)
#define iseqsig(x, y) ((x) == (y))

double nextup(double);
float nextupf(float);
long double nextupl(long double);
double nextdown(double);
float nextdownf(float);
long double nextdownl(long double);

double fmaximum(double, double);
float fmaximumf(float, float);
long double fmaximuml(long double, long double);
double fmaximum_num(double, double);
float fmaximum_numf(float, float);
long double fmaximum_numl(long double, long double);
double fmaximum_mag(double, double);
float fmaximum_magf(float, float);
long double fmaximum_magl(long double, long double);
double fmaximum_mag_num(double, double);
float fmaximum_mag_numf(float, float);
long double fmaximum_mag_numl(long double, long double);
double fminimum(double, double);
float fminimumf(float, float);
long double fminimuml(long double, long double);
double fminimum_num(double, double);
float fminimum_numf(float, float);
long double fminimum_numl(long double, long double);
double fminimum_mag(double, double);
float fminimum_magf(float, float);
long double fminimum_magl(long double, long double);
double fminimum_mag_num(double, double);
float fminimum_mag_numf(float, float);
long double fminimum_mag_numl(long double, long double);

double fromfp(double, int, unsigned);
float fromfpf(float, int, unsigned);
long double fromfpl(long double, int, unsigned);
double fromfpx(double, int, unsigned);
float fromfpxf(float, int, unsigned);
long double fromfpxl(long double, int, unsigned);
double ufromfp(double, int, unsigned);
float ufromfpf(float, int, unsigned);
long double ufromfpl(long double, int, unsigned);
double ufromfpx(double, int, unsigned);
float ufromfpxf(float, int, unsigned);
long double ufromfpxl(long double, int, unsigned);

long llogb(double);
long llogbf(float);
long llogbl(long double);

int canonicalize(double *, const double *);
int canonicalizef(float *, const float *);
int canonicalizel(long double *, const long double *);

float fadd(double, double);
float faddl(long double, long double);
double daddl(long double, long double);
float fsub(double, double);
float fsubl(long double, long double);
double dsubl(long double, long double);
float fmul(double, double);
float fmull(long double, long double);
double dmull(long double, long double);
float fdiv(double, double);
float fdivl(long double, long double);
double ddivl(long double, long double);
float ffma(double, double, double);
float ffmal(long double, long double, long double);
double dfmal(long double, long double, long double);
float fsqrt(double);
float fsqrtl(long double);
double dsqrtl(long double);
#endif

/* Many programs with _GNU_SOURCE define these themselves, as glibc had none before 2.41. */
#if __STDC_VERSION__ + 0 >= 202311L || defined(_ISOC23_SOURCE)
double sinpi(double);
float sinpif(float);
long double sinpil(long double);
double cospi(double);
float cospif(float);
long double cospil(long double);
double tanpi(double);
float tanpif(float);
long double tanpil(long double);
double asinpi(double);
float asinpif(float);
long double asinpil(long double);
double acospi(double);
float acospif(float);
long double acospil(long double);
double atanpi(double);
float atanpif(float);
long double atanpil(long double);
double exp2m1(double);
float exp2m1f(float);
long double exp2m1l(long double);
double exp10m1(double);
float exp10m1f(float);
long double exp10m1l(long double);
double logp1(double);
float logp1f(float);
long double logp1l(long double);
double log2p1(double);
float log2p1f(float);
long double log2p1l(long double);
double log10p1(double);
float log10p1f(float);
long double log10p1l(long double);
double rsqrt(double);
float rsqrtf(float);
long double rsqrtl(long double);

double atan2pi(double, double);
float atan2pif(float, float);
long double atan2pil(long double, long double);
double powr(double, double);
float powrf(float, float);
long double powrl(long double, long double);

double pown(double, long long);
float pownf(float, long long);
long double pownl(long double, long long);
double rootn(double, long long);
float rootnf(float, long long);
long double rootnl(long double, long long);
double compoundn(double, long long);
float compoundnf(float, long long);
long double compoundnl(long double, long long);
#endif

__END_DECLS

#endif
