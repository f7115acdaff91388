#include "calls.h"
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum { TEAM = 3, CROWD = 48, CELLS = 300 };

// The ranks' threads come to their communicators in different orders, and make more of them.
static void try_team(void) {
    MPI_Comm comms[TEAM];
    int results[TEAM], others = 0;
    for (int i = 0; i < TEAM; i++)
        MPI_Comm_dup(WORLD, &comms[i]);
#pragma omp parallel for num_threads(TEAM) schedule(static, 1) reduction(+ : others)
    for (int thread = 0; thread < TEAM; thread++) {
        int i = (thread + rank) % TEAM, value = 10 * rank + i, is_main;
        MPI_Comm reversed;
        MPI_Comm_split(comms[i], 0, -rank, &reversed);
        MPI_Sendrecv_replace(&value, 1, MPI_INT, right, i, left, i, WORLD, MPI_STATUS_IGNORE);
        MPI_Scan(&value, &results[i], 1, MPI_INT, MPI_SUM, reversed);
        MPI_Comm_free(&reversed);
        MPI_Comm_free(&comms[i]);
        MPI_Is_thread_main(&is_main);
        others += !is_main;
    }
    say_ints("team", results, TEAM);
    SAY("not the main thread", others);
}

static int cells[CELLS][2], rounds;
static atomic_bool has_come;

static void *write_holes(void *request) {
    for (; !has_come || !rounds; rounds++)
        for (int i = 0; i < CELLS; i += 50)
            ((volatile int *)cells[i])[1]++;
    MPI_Wait(request, MPI_STATUS_IGNORE);
    return NULL;
}

// The other thread also finishes a receive into this one's stack.
static void try_busy_holes(void) {
    int sent[CELLS], local = 0, lost = 0;
    MPI_Datatype firsts;
    MPI_Request request;
    pthread_t thread;
    fill_ints(sent, CELLS, 5);
    MPI_Type_vector(CELLS, 1, 2, MPI_INT, &firsts);
    MPI_Type_commit(&firsts);
    MPI_Irecv(&local, 1, MPI_INT, left, 1, WORLD, &request);
    pthread_create(&thread, NULL, write_holes, (void *)&request);
    MPI_Sendrecv(sent, CELLS, MPI_INT, right, 0, cells, 1, firsts, left, 0, WORLD,
                 MPI_STATUS_IGNORE);
    has_come = true;
    MPI_Send(sent + 1, 1, MPI_INT, right, 1, WORLD);
    pthread_join(thread, NULL);
    for (int i = 0; i < CELLS; i += 50)
        lost += cells[i][1] != rounds;
    SAY("holes", lost, cells[0][0], cells[CELLS - 1][0], local);
    MPI_Type_free(&firsts);
}

void try_threads(void) {
    try_team();
    try_busy_holes();
}

static void *answer(void *tag) {
    int value;
    MPI_Sendrecv(NULL, 0, MPI_INT, rank, CROWD, &value, 1, MPI_INT, rank, *(int *)tag, WORLD,
                 MPI_STATUS_IGNORE);
    *(int *)tag = value;
    return NULL;
}

static int count_host_threads(void) {
    FILE *status = fopen("/proc/self/status", "r");
    char line[256];
    int count = 0;
    while (!count && fgets(line, sizeof line, status))
        count = strncmp(line, "Threads:", 8) ? 0 : atoi(line + 8);
    fclose(status);
    return count;
}

void wait_in_a_crowd(void) {
    pthread_t threads[CROWD];
    int tags[CROWD], sum = 0, before = count_host_threads();
    for (int i = 0; i < CROWD; i++) {
        tags[i] = i;
        pthread_create(&threads[i], NULL, answer, &tags[i]);
        MPI_Recv(NULL, 0, MPI_INT, rank, CROWD, WORLD, MPI_STATUS_IGNORE);
    }
    int added = count_host_threads() - before;
    for (int i = CROWD - 1; i >= 0; i--) {
        MPI_Send(&i, 1, MPI_INT, rank, i, WORLD);
        pthread_join(threads[i], NULL);
        sum += tags[i];
    }
    SAY("crowd", sum, before > 0 && added < CROWD / 4);
}
