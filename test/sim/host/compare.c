// compare MODULE: runs the kernels of compared.cu, and prints where the host disagrees with them.
#include "test/sim/programs/compared.h"

#include <cuda.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// A long double would round an exact function's result twice.
#define REFERENCE(name, ulps, ...)                                                                 \
    static long double reference_##name(double x, __attribute__((unused)) double y) {              \
        return (ulps) ? name##l(__VA_ARGS__) : name(__VA_ARGS__);                                  \
    }
MATH_FUNCTIONS(REFERENCE)

#define ROW(name, ulps, ...) {#name, ulps, reference_##name},
static const struct function {
    const char *name;
    int ulps;
    long double (*reference)(double x, double y);
} functions[] = {MATH_FUNCTIONS(ROW)};

static CUmodule module;
static struct compared_input *inputs;
static void *results;
static unsigned disagreements;

static uint64_t random_bits(void) {
    return (uint64_t)mrand48() << 32 ^ (uint32_t)mrand48();
}

// Most are of everyday size. The rest reach the ends of each format's range.
static double random_real(void) {
    static const int widest_exponents[] = {2, 2, 6, 6, 6, 30, FLT_MAX_EXP + 20, DBL_MAX_EXP + 50};
    int widest = widest_exponents[lrand48() % 8];
    return ldexp(drand48() * 2 - 1, (int)(lrand48() % (2 * widest + 1)) - widest);
}

static void choose_inputs(void) {
    static const double specials[] = {0, -0.0, 1, -1, 2.5, -3, INFINITY, -INFINITY, NAN, 0x1p-1074};
    enum { SPECIALS = sizeof specials / sizeof *specials };
    srand48(1);
    for (unsigned i = 0; i < COMPARED_INPUTS; i++) {
        bool is_special = i < SPECIALS * SPECIALS;
        inputs[i].x = is_special ? specials[i / SPECIALS] : random_real();
        inputs[i].y = is_special ? specials[i % SPECIALS] : random_real();
        inputs[i].a = is_special ? i / SPECIALS - UINT64_C(4) : random_bits();
        inputs[i].b = is_special ? i % SPECIALS - UINT64_C(4) : random_bits();
    }
}

static void run(const char *name, const char *suffix) {
    char kernel_name[64];
    snprintf(kernel_name, sizeof kernel_name, "test_%s%s", name, suffix);
    CUfunction kernel;
    void *arguments[] = {&inputs, &results};
    if (cuModuleGetFunction(&kernel, module, kernel_name) ||
        cuLaunchKernel(kernel, 1, 1, 1, COMPARED_INPUTS, 1, 1, 0, NULL, arguments, NULL) ||
        cuCtxSynchronize())
        exit(2);
}

static bool is_within(double found, double rounded, int ulps, bool is_single) {
    if (isnan(found) || isnan(rounded))
        return isnan(found) && isnan(rounded);
    for (; ulps && found != rounded; ulps--)
        found = is_single ? nextafterf((float)found, (float)rounded) : nextafter(found, rounded);
    return found == rounded;
}

static void compare_function(const struct function *function, bool is_single) {
    const char *suffix = is_single ? "f" : "";
    run(function->name, suffix);
    for (unsigned i = 0; i < COMPARED_INPUTS; i++) {
        double x = is_single ? (float)inputs[i].x : inputs[i].x;
        double y = is_single ? (float)inputs[i].y : inputs[i].y;
        long double exact = function->reference(x, y);
        double found = ((double *)results)[i], rounded = is_single ? (float)exact : (double)exact;
        if (!is_within(found, rounded, function->ulps, is_single) && ++disagreements)
            printf("%s%s(%a, %a) is %a, not %a\n", function->name, suffix, x, y, found, rounded);
    }
}

static void compare_integers(void) {
    run("integers", "");
    const uint64_t *found = results;
    for (unsigned i = 0; i < COMPARED_INPUTS; i++) {
        uint64_t expected[INTEGER_RESULTS];
        work_on_integers(inputs[i].a, inputs[i].b, expected);
        for (unsigned j = 0; j < INTEGER_RESULTS; j++, found++)
            if (*found != expected[j] && ++disagreements)
                printf("result %u for input %u is %" PRIx64 ", not %" PRIx64 "\n", j, i, *found,
                       expected[j]);
    }
}

int main(int argc, char **argv) {
    CUcontext context;
    if (argc != 2 || cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) ||
        cuCtxSetCurrent(context) || cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 8192) ||
        cuModuleLoad(&module, argv[1]) ||
        cuMemAllocHost((void **)&inputs, COMPARED_INPUTS * sizeof *inputs) ||
        cuMemAllocHost(&results, sizeof(uint64_t[COMPARED_INPUTS][INTEGER_RESULTS])))
        return 2;
    choose_inputs();
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        compare_function(&functions[i], false);
        compare_function(&functions[i], true);
    }
    compare_integers();
    return disagreements != 0;
}
