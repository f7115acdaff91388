// The host build's one-argument float functions on every float, against the host's double
// functions, whose own error is 2^-29 of a float's last place. Usage: every_float [STRIDE
// [FUNCTION...]]. A stride of N takes every Nth run of 256 floats.
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "test/math/host/bounds.h"
#include "test/math/host/host_build.h"
#include "test/tap.h"

static double log_gamma(double x) {
    return lgamma_r(x, &(int){0});
}

// Each with its reference, and whether it is even (1), odd (-1) or neither.
// clang-format off
#define SWEPT_FUNCTIONS(X)                                                                         \
    X(sin, sin, -1) X(cos, cos, 1) X(tan, tan, -1) X(asin, asin, -1) X(acos, acos, 0)              \
    X(atan, atan, -1) X(sinh, sinh, -1) X(cosh, cosh, 1) X(tanh, tanh, -1) X(asinh, asinh, -1)     \
    X(acosh, acosh, 0) X(atanh, atanh, -1) X(exp, exp, 0) X(exp2, exp2, 0) X(exp10, exp10, 0)      \
    X(expm1, expm1, 0) X(log, log, 0) X(log2, log2, 0) X(log10, log10, 0) X(log1p, log1p, 0)       \
    X(sqrt, sqrt, 0) X(cbrt, cbrt, -1) X(erf, erf, -1) X(erfc, erfc, 0) X(tgamma, tgamma, 0)       \
    X(lgamma, log_gamma, 0)
// clang-format on

#define DECLARE(name, ...) float device_##name##f(float);
SWEPT_FUNCTIONS(DECLARE)

static const struct swept {
    const char *name;
    float (*ours)(float);
    double (*reference)(double);
    int symmetry;
} swept[] = {
#define DESCRIBE_SWEPT(name, reference, symmetry) {#name, device_##name##f, reference, symmetry},
    SWEPT_FUNCTIONS(DESCRIBE_SWEPT)};

struct sweep {
    const struct swept *function;
    double worst[2]; // in ulp, of normal and of subnormal results
    float worst_at;
    uint64_t failures;
};

struct exact {
    double value;
    int error; // ERANGE also where the value is too large or too small for a double
};

static struct exact compute_exactly(const struct swept *function, float x) {
    errno = 0;
    double value = function->reference(x);
    return (struct exact){value, errno};
}

static double last_place_of(double exact) {
    uint64_t exponent_bits = __builtin_bit_cast(uint64_t, exact) & 0x7ff0000000000000;
    double power = __builtin_bit_cast(double, exponent_bits);
    return (power > FLT_MIN ? power : FLT_MIN) * FLT_EPSILON;
}

static bool is_right(struct sweep *sweep, float x, float result, struct exact exact) {
    float nearest = (float)exact.value;
    if (isnan(nearest))
        return isnan(result) && device_errno == (isnan(x) ? 0 : EDOM);
    bool is_lost = (result == 0 || isinf(result)) && (result != exact.value || exact.error);
    if (device_errno != (is_lost ? ERANGE : 0) || !signbit(result) != !signbit(nearest))
        return false;
    if (isinf(nearest) || nearest == exact.value)
        return result == nearest;
    bool is_subnormal = fabs(exact.value) < FLT_MIN;
    double distance = fabs(result - exact.value), last_place = last_place_of(exact.value);
    if (distance > sweep->worst[is_subnormal] * last_place) {
        sweep->worst[is_subnormal] = distance / last_place;
        sweep->worst_at = is_subnormal ? sweep->worst_at : x;
    }
    return true;
}

enum { RUN = 256 };

static float float_at(uint32_t first, int index) {
    return __builtin_bit_cast(float, first + (uint32_t)index);
}

// The reference is slow, but over most runs it is a parabola, or one value that is not finite or is
// out of range. A result that this vouches for is not put to the reference.
struct forecast {
    enum { UNKNOWN, PARABOLA, CONSTANT } shape;
    double start, slope, bend, last_place;
    struct exact constant;
};

static double parabola_at(const struct forecast *forecast, int index) {
    return forecast->start + index * (forecast->slope + index * forecast->bend);
}

static const double forecast_error = 0x1p-12; // in ulp

// Three points make the parabola, and two more must lie on it.
static struct forecast forecast_run(const struct swept *function, uint32_t first) {
    enum { HALF = RUN / 2 - 1, POINTS = 5 };
    static const int points[POINTS] = {0, HALF, 2 * HALF, HALF / 2, RUN - 1};
    struct exact at[POINTS];
    bool is_constant = true, is_parabola = true;
    for (int i = 0; i < POINTS; i++)
        at[i] = compute_exactly(function, float_at(first, points[i]));
    double half = points[1],
           bend = (at[0].value - 2 * at[1].value + at[2].value) / (2 * half * half);
    struct forecast forecast = {UNKNOWN,
                                at[0].value,
                                (at[1].value - at[0].value) / half - half * bend,
                                bend,
                                last_place_of(at[0].value),
                                at[0]};
    float nearest = (float)at[0].value;
    for (int i = 0; i < POINTS; i++) {
        float other = (float)at[i].value;
        bool is_lost = (other == 0 || isinf(other)) && !isinf(float_at(first, 0));
        is_constant &= isnan(other)
                           ? isnan(nearest)
                           : is_lost && other == nearest && !signbit(other) == !signbit(nearest);
        is_parabola &= other != 0 && isfinite(other) &&
                       last_place_of(at[i].value) == forecast.last_place &&
                       fabs(parabola_at(&forecast, points[i]) - at[i].value) <
                           forecast_error / 4 * forecast.last_place;
    }
    forecast.shape = is_parabola ? PARABOLA : is_constant ? CONSTANT : UNKNOWN;
    return forecast;
}

static bool vouches(struct sweep *sweep, const struct forecast *forecast, int index, float x,
                    float result) {
    if (forecast->shape == CONSTANT)
        return is_right(sweep, x, result, forecast->constant);
    double known = sweep->worst[fabs(forecast->start) < FLT_MIN];
    return forecast->shape == PARABOLA && !device_errno && result != 0 &&
           fabs(result - parabola_at(forecast, index)) <
               (known - forecast_error) * forecast->last_place;
}

static void check_run(struct sweep *sweep, uint32_t first) {
    const struct swept *function = sweep->function;
    const uint32_t sign = 1U << 31;
    struct forecast forecasts[] = {forecast_run(function, first),
                                   forecast_run(function, first | sign)};
    for (int index = 0; index < RUN; index++) {
        struct exact exact;
        bool is_known = false;
        for (int is_negative = 0; is_negative < 2; is_negative++) {
            float x = float_at(is_negative ? first | sign : first, index);
            device_errno = 0;
            float result = function->ours(x);
            if (vouches(sweep, &forecasts[is_negative], index, x, result))
                continue;
            if (is_known && function->symmetry)
                exact.value *= function->symmetry;
            else
                exact = compute_exactly(function, x);
            is_known = true;
            if (!is_right(sweep, x, result, exact) && sweep->failures++ < 5)
                printf("# %sf(%a) gave %a with errno %d; wanted %a\n", function->name, x, result,
                       device_errno, exact.value);
        }
    }
}

static void sweep_function(const struct swept *function, uint64_t stride) {
    // Even a correctly rounded result may be half an ulp off.
    struct sweep sweep = {.function = function, .worst = {0.5, 0.5}};
    for (uint64_t first = 0; first <= INT32_MAX; first += stride * RUN)
        check_run(&sweep, (uint32_t)first);
    char title[160];
    double bound = documented_bound(function->name, FLOAT);
    snprintf(title, sizeof title,
             "%sf is within %.2f ulp on %s floats (%.4f at %a, subnormal %.4f)", function->name,
             bound, stride == 1 ? "all" : "a sample of", sweep.worst[0], sweep.worst_at,
             sweep.worst[1]);
    tap_check(!sweep.failures && sweep.worst[0] <= bound &&
                  sweep.worst[1] <= subnormal_bound(FLOAT),
              title);
}

int main(int argc, char **argv) {
    uint64_t stride = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    int wanted = argc > 2 ? argc - 2 : (int)(sizeof swept / sizeof *swept);
    for (size_t i = 0; stride && i < sizeof swept / sizeof *swept; i++) {
        bool is_wanted = argc <= 2;
        for (int j = 2; j < argc; j++)
            is_wanted |= strcmp(argv[j], swept[i].name) == 0;
        if (is_wanted)
            sweep_function(&swept[i], stride);
    }
    if (tap_count != wanted)
        tap_check(false, "usage: every_float [STRIDE [FUNCTION...]], with names such as sin");
    return tap_finish();
}
