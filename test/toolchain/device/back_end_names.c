// A program may use the names that PTX reserves, or that the back end makes up.
// opt: -O0 -O1 -O2 -O3
// targets: nvptx64
#include <assert.h>
#include <stdarg.h>

// clang-format off
#define VARIABLES(X)                                                                               \
    X(param0) X(param1) X(retval0) X(func_retval0) X(pick_param_0) X(sum_param_1) X(prototype_0)   \
    X(prototype_1) X(__local_depot0) X(__local_depot1) X(first_vararg) X(WARP_SZ) X(A7) X(_)       \
    X($) X($L__BB0_1) X(function_name) X(inlined_at) X(größe)
// clang-format on

#define DEFINE(name) volatile int(name)[2] = {10, 20};
VARIABLES(DEFINE)

#define APART __attribute__((noinline))

APART static int param2(int a, int b, int c) {
    return a + b + c;
}

APART static int sum(const volatile int *values, int count) {
    return count ? param2(*values, 0, sum(values + 1, count - 1)) : 0;
}

static int (*volatile summer)(const volatile int *, int) = sum;

APART static int first(int count, ...) {
    va_list extras;
    va_start(extras, count);
    int value = va_arg(extras, int) + first_vararg[count];
    va_end(extras);
    return value;
}

APART static int pick(int i) {
    volatile int total[2] = {0};
#define ADD(name) total[i] += (name)[i] + summer(name, 2) == 50;
    VARIABLES(ADD)
    return total[i];
}

int main(int argc, char **argv) {
    (void)argv;
    assert(pick(argc) == 19 && first(argc, 1) == 21);
}
