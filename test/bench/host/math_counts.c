// Runs the kernels of programs/math_kernels.c on the simulated CUDA driver. Argument: their PTX.
// Prints a line for each function and point: name, point, then instructions and FP64 operations
// a call. The last point is EVERY_POINT.
#include "loader/cuda/driver.h"
#include "loader/failure.h"
#include "loader/library.h"
#include "test/bench/host/cuda_module.h"
#include "test/bench/programs/math_functions.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct cost {
    int64_t instructions, fp64_operations;
};

static const char *(*lanec_sim_counter)(unsigned index, uint64_t *value);

static int64_t counter(const char *wanted) {
    uint64_t value;
    const char *name;
    for (unsigned i = 0; (name = lanec_sim_counter(i, &value)); i++)
        if (strstr(name, wanted))
            return (int64_t)value;
    abort();
}

// Adds to the cost, or with a sign of -1 takes from it, that of one launch of a warp.
static bool add_launch(struct cost *cost, int sign, cuda_function kernel, unsigned count,
                       unsigned point) {
    int64_t instructions = counter("warp_instructions"), operations = counter("fp64_operations");
    if (!run_kernel(kernel, 1, MATH_POINTS, count, point))
        return false;
    cost->instructions += sign * (counter("warp_instructions") - instructions);
    cost->fp64_operations += sign * (counter("fp64_operations") - operations);
    return true;
}

// One turn of a loop is what two turns cost more than one.
static bool add_turn(struct cost *cost, int sign, cuda_module module, const char *name,
                     const char *suffix, unsigned point) {
    char kernel_name[64];
    snprintf(kernel_name, sizeof kernel_name, "%s%s_kernel", name, suffix);
    cuda_function kernel;
    return CUDA_CALL(cuModuleGetFunction, &kernel, module, kernel_name) &&
           add_launch(cost, sign, kernel, 2, point) && add_launch(cost, -sign, kernel, 1, point);
}

static bool print_costs(cuda_module module, const char *name, const char *suffix) {
    for (unsigned point = 0; point <= EVERY_POINT; point++) {
        struct cost cost = {0};
        if (!add_turn(&cost, 1, module, name, suffix, point) ||
            !add_turn(&cost, -1, module, "nothing", suffix, point))
            return false;
        printf("%s%s %u %" PRId64 " %" PRId64 "\n", name, suffix, point, cost.instructions,
               cost.fp64_operations);
    }
    return true;
}

#define NAME_OF(name, ...) #name,
static const char *const names[] = {MATH_FUNCTIONS(NAME_OF)};

int main(int argc, char **argv) {
    static const struct library_function functions[] = {{"lanec_sim_counter", &lanec_sim_counter},
                                                        {}};
    cuda_module module;
    bool works = argc == 2 && setenv("LANEC_SIM_COUNT_ALL", "1", 1) == 0 && open_cuda_device() &&
                 load_module(argv[1], &module) && open_library(cuda_library, functions);
    for (int is_float = 1; is_float >= 0; is_float--)
        for (size_t i = 0; works && i < sizeof names / sizeof *names; i++)
            works = print_costs(module, names[i], is_float ? "f" : "");
    if (!works)
        fprintf(stderr, "math_counts PTX: %s\n", failure());
    return !works;
}
