// One program that calls all of <mpi.h>. Each rank writes what it sees to a file of its own, and
// nothing there depends on which MPI it is, or on timing.
#ifndef TEST_MPI_PROGRAMS_CALLS_CALLS_H
#define TEST_MPI_PROGRAMS_CALLS_CALLS_H

#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
enum { MOST_RANKS = 4 };

extern int rank, ranks, left, right;

void say_numbers(const char *what, const long *numbers, size_t count);
#define SAY(what, ...)                                                                             \
    say_numbers(what, (const long[]){__VA_ARGS__},                                                 \
                sizeof((const long[]){__VA_ARGS__}) / sizeof(long))
void say_ints(const char *what, const int *numbers, int count);
void say_bytes(const char *what, const void *bytes, size_t size); // as a checksum
void say_status(const char *what, const MPI_Status *status, MPI_Datatype type);
// The class of an error, by name.
void say_error(const char *what, int error);

// Each differs by rank and by seed.
void fill_ints(int *numbers, int count, int seed);
void fill_bytes(void *bytes, size_t size, int seed);

void try_messages(void);
void try_datatypes(void);
void try_collectives(void);
void try_communicators(void);
void try_threads(void);
void wait_in_a_crowd(void);

#endif
