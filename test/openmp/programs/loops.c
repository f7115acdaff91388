// Runs the loop that its argument names: by OpenMP, or else by hand on a grid that runs main.
#include <lanec/gpu.h>
#include <stdlib.h>

#ifndef COUNT
#define COUNT (1 << 20)
#endif

enum { COLUMNS = 128 };

static _Alignas(128) double a[COUNT], b[COUNT], c[COUNT];
double *volatile arrays[] = {a, b, c};
volatile int length = COUNT;
volatile double factor = 3;

#ifdef _OPENMP
#define FOR_EACH(i, first, end) _Pragma("omp parallel for") for (int i = (first); i < (end); i++)
#else
#define FOR_EACH(i, first, end)                                                                    \
    for (int i = (first) + (int)lanec_thread_index(), step = (int)lanec_thread_count(); i < (end); \
         i += step)
#endif

static void triad(double *to, const double *left, const double *right, double scale, int count) {
    FOR_EACH(i, 0, count)
        to[i] = left[i] + scale * right[i];
}

static void stencil(double *to, const double *from, int count) {
    FOR_EACH(i, COLUMNS, count - COLUMNS)
        to[i] = (from[i - 1] + from[i + 1] + from[i - COLUMNS] + from[i + COLUMNS]) / 4;
}

static void product(double *to, const double *matrix, const double *vector, int rows, int columns) {
    FOR_EACH(row, 0, rows) {
        double sum = 0;
        for (int column = 0; column < columns; column++)
            sum += matrix[row * columns + column] * vector[column];
        to[row] = sum;
    }
}

static double sum_of(const double *values, int count) {
    double sum = 0;
#pragma omp parallel for reduction(+ : sum) num_threads(8192)
    for (int i = 0; i < count; i++)
        sum += values[i] + 1;
    return sum;
}

int main(int argc, char **argv) {
    char kind = argv[1][0];
    for (int round = atoi(argv[argc - 1]); round; round--) {
        if (kind == 't')
            triad(arrays[0], arrays[1], arrays[2], factor, length);
        else if (kind == 's')
            stencil(arrays[0], arrays[1], length);
        else if (kind == 'p')
            product(arrays[0], arrays[1], arrays[2], length / COLUMNS, length / (COUNT / COLUMNS));
        else if (kind == 'f')
            triad(arrays[0], arrays[1], arrays[2], factor, 100);
        else if (sum_of(arrays[1], 16384) != 16384)
            return 1;
    }
}
