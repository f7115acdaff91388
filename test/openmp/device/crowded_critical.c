// Every thread of the largest team wants one critical section. It has no seeds: under one, the
// simulator's time grows with the square of the waiting warps, to minutes for an H100's.
// flags: -fopenmp
#include <omp.h>

int main(void) {
    int team = 0, visits = 0;
#pragma omp parallel
    {
#pragma omp single
        team = omp_get_num_threads();
#pragma omp critical
        visits++;
    }
    return visits != team || team < 2;
}
