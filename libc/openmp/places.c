// Threads are not bound, and the list of places is empty.
#include "libc/openmp/state.h"
#include <omp.h>

omp_proc_bind_t omp_get_proc_bind(void) {
    return omp_proc_bind_false;
}

int omp_get_num_places(void) {
    return 0;
}

int omp_get_place_num_procs(int place UNUSED) {
    return 0;
}

void omp_get_place_proc_ids(int place UNUSED, int *processors UNUSED) {}

int omp_get_place_num(void) {
    return -1;
}

int omp_get_partition_num_places(void) {
    return 0;
}

void omp_get_partition_place_nums(int *places UNUSED) {}
