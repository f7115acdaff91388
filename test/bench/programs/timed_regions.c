// Prints on stderr the nanoseconds that one OpenMP region takes, on a GPU or on the host.
// Arguments: the loop or "empty", and its elements.
#include "test/bench/programs/parallel_loops.h"
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 4 };

static void run(const char *name, double *arrays, int count) {
    double *left = arrays + count, *right = left + count;
    if (!strcmp(name, "triad")) {
        triad(arrays, left, right, 3, count);
    } else if (!strcmp(name, "stencil")) {
        stencil(arrays, left, count);
    } else if (!strcmp(name, "product")) {
        product(arrays, left, right, count / COLUMNS, COLUMNS);
    } else {
#pragma omp parallel
        __asm__ volatile("");
    }
}

int main(int argc, char **argv) {
    int count = argc == 3 ? atoi(argv[2]) : 0;
    double *arrays = aligned_alloc(256, 3 * sizeof *arrays * (size_t)count);
    if (!count || !arrays)
        return 2;
    FOR_EACH(i, 0, 3 * count)
        arrays[i] = i;
    double start = omp_get_wtime();
    for (int round = 0; round < ROUNDS; round++)
        run(argv[1], arrays, count);
    fprintf(stderr, "%.0f\n", (omp_get_wtime() - start) * 1e9 / ROUNDS + 1);
    free(arrays);
}
