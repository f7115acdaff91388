// The host's side of <mpi.h>, for an image that uses it.
#ifndef LOADER_MPI_H
#define LOADER_MPI_H

#include "loader/program.h"

bool load_mpi_if_used(const struct program *program);

#endif
