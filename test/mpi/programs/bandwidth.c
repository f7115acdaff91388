// bandwidth SIZE: prints the least time, in seconds, in which each rank passes SIZE bytes to the
// next.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 10 };

int main(int argc, char **argv) {
    int rank, ranks, size = atoi(argv[1]);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    char *buffers[] = {malloc((size_t)size), malloc((size_t)size)};
    double least = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        MPI_Barrier(MPI_COMM_WORLD);
        double start = MPI_Wtime();
        MPI_Sendrecv(buffers[round % 2], size, MPI_BYTE, (rank + 1) % ranks, 0,
                     buffers[1 - round % 2], size, MPI_BYTE, (rank + ranks - 1) % ranks, 0,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        double time = MPI_Wtime() - start;
        least = round && time < least ? time : least; // the first sends pages that are untouched
    }
    if (!rank)
        printf("%.9f\n", least);
    free(buffers[0]);
    free(buffers[1]);
    return MPI_Finalize();
}
