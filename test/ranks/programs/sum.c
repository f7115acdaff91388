// Valid as C and as C++. Rank 0 prints the sum of the ranks' numbers.
#include <mpi.h>
#include <stdio.h>

#if !defined(__NVPTX__) && !defined(__AMDGPU__)
#error "this was compiled for the host"
#endif

int main(int argc, char **argv) {
    int rank, sum;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0)
        printf("sum %d\n", sum);
    return MPI_Finalize();
}
