// scenes NAME [COUNT]: short runs whose counts, or whose ways of ending, a test looks at.
#include "libc/mpi/operation.h"
#include <fcntl.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
enum { FACES = 6, LARGE = 16 << 20 };

static int rank, ranks, left, right;

static void send_small(void) {
    long value = 7;
    if (rank)
        MPI_Recv(&value, 1, MPI_LONG, 0, 0, WORLD, MPI_STATUS_IGNORE);
    else
        MPI_Send(&value, 1, MPI_LONG, 1, 0, WORLD);
}

static void reduce_small(void) {
    double sum = 1;
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, WORLD);
    if (sum != ranks)
        abort();
}

// Each face is `size` ints of the buffer, and those that are received follow those that are sent.
static void exchange(int *faces, int size, int count, MPI_Datatype type) {
    MPI_Request requests[2 * FACES];
    for (int i = 0; i < FACES; i++) {
        faces[i * size] = 10 * rank + i;
        MPI_Irecv(faces + (FACES + i) * size, count, type, left, i, WORLD, &requests[i]);
    }
    for (int i = 0; i < FACES; i++)
        MPI_Isend(faces + i * size, count, type, right, i, WORLD, &requests[FACES + i]);
    MPI_Waitall(2 * FACES, requests, MPI_STATUSES_IGNORE);
    for (int i = 0; i < FACES; i++)
        if (faces[(FACES + i) * size] != 10 * left + i)
            abort();
}

static void exchange_on_stack(void) {
    int faces[2 * FACES * 8];
    exchange(faces, 8, 8, MPI_INT);
}

static int large_faces[2 * FACES * 10000];

static void exchange_large(void) {
    exchange(large_faces, 10000, 10000, MPI_INT);
}

static void exchange_strided(void) {
    MPI_Datatype rows;
    MPI_Type_vector(4, 1000, 2000, MPI_INT, &rows);
    MPI_Type_commit(&rows);
    exchange(large_faces, 10000, 1, rows);
    MPI_Type_free(&rows);
}

static void pass_bytes(size_t size, MPI_Datatype type, int count) {
    char *from = malloc(size), *to = malloc(size);
    from[0] = 1, from[size / 2] = 2, from[size - 1] = (char)(3 + rank);
    MPI_Status status;
    MPI_Sendrecv(from, count, type, right, 0, to, count, type, left, 0, WORLD, &status);
    int got;
    MPI_Get_count(&status, type, &got);
    if (got != count || to[0] != 1 || to[size / 2] != 2 || to[size - 1] != 3 + left)
        abort();
    free(from);
    free(to);
}

static void pass_large(void) {
    pass_bytes(LARGE, MPI_BYTE, LARGE);
}

// The second has no room in pinned memory.
static void pass_larger(void) {
    pass_bytes(5L * LARGE, MPI_BYTE, 5 * LARGE);
}

static void pass_over_2_gib(void) {
    pass_bytes(129L * LARGE, MPI_DOUBLE, 129L * LARGE / sizeof(double));
}

// The first rank calls no MPI until the other has all that it sends.
static void make_progress(void) {
    int sum = rank + 1;
    MPI_Request requests[2];
    MPI_Iallreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, WORLD, requests);
    if (rank)
        MPI_Irecv(large_faces, 100000, MPI_INT, 0, 0, WORLD, requests + 1);
    else
        MPI_Issend(large_faces, 100000, MPI_INT, 1, 0, WORLD, requests + 1);
    while (!rank && access("arrived", F_OK))
        usleep(1000);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    close(open("arrived", O_CREAT | O_WRONLY, 0600));
    if (!rank)
        printf("%d\n", sum);
}

// Into a file that they share.
static void print_in_turn(void) {
    for (int turn = 0; turn < ranks; turn++) {
        if (turn == rank)
            printf("%d", rank);
        MPI_Barrier(WORLD);
    }
}

// ---- Endings. The last rank has one, while any others wait for it. ----

static void wait_for_ever(void) {
    MPI_Recv(NULL, 0, MPI_INT, ranks - 1, 1, WORLD, MPI_STATUS_IGNORE);
}

static void await_turn_to_end(void) {
    if (right)
        wait_for_ever();
    printf("last words\n");
}

static void fault(void) {
    await_turn_to_end();
    *(volatile int *)as_pointer(8) = 1;
}

static void exit_early(void) {
    await_turn_to_end();
    exit(3);
}

static void exit_well(void) {
    await_turn_to_end();
    exit(0);
}

static void abort_job(void) {
    await_turn_to_end();
    fputs("kept", fopen("file", "w"));
    MPI_Abort(WORLD, 7);
}

static void misuse(void) {
    await_turn_to_end();
    MPI_Send(NULL, 0, MPI_INT, ranks, 0, WORLD);
}

static void forget_to_finalize(void) {
    printf("rank\n");
    exit(0);
}

static void say_caught(int number) {
    printf("caught %d\n", number);
    exit(4);
}

static void catch_alarm(void) {
    signal(SIGALRM, say_caught);
    alarm(1);
    wait_for_ever();
}

static void announce_and_wait(void) {
    printf("%d\n", getpid());
    wait_for_ever();
}

// ---- Commands that libc would never make ----

static uint32_t below(uint32_t limit) {
    static uint64_t state;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (uint32_t)(state >> 33) % limit;
}

static int32_t any_word(void) {
    static const int32_t words[] = {0,      0,      1,      1,     2,         -1,    -3,
                                    -4,     221,    0x101,  0x101, 0x102,     0x109, 0x130,
                                    0x1000, 0x1001, 0x1002, 0x100, INT32_MIN, 70000};
    return words[below(sizeof words / sizeof *words)];
}

static struct side any_side(struct piece *pieces, int32_t *words) {
    static const int sizes[] = {0, 4, 8, 8, 12, 24, 24, 64, 4096};
    struct side side = {.count = below(8) ? 1 : below(3), .several = pieces};
    for (uint32_t i = 0; i < side.count; i++)
        pieces[i] =
            (struct piece){(uintptr_t)words, sizes[below(9)], __lanec_mpi_type_of(MPI_BYTE)};
    if (side.count && pieces->count == 4096 && below(2))
        pieces->address = 1UL << 40; // only the copy engine would meet it
    return side;
}

// Intercomm_create is left out, since with a wrong leader it waits for ever.
static void talk_nonsense(void) {
    static int32_t words[1024];
    struct piece pieces[4];
    struct MPI_ABI_Request operation = {
        .command = {.call = below(CALL_COUNT),
                    .comm = below(4) ? WIRE_COMM_WORLD : (uint32_t)any_word(),
                    .peer = below(2) ? 0 : any_word(),
                    .tag = below(2) ? 0 : any_word(),
                    .op = 0x20 + below(4),
                    .element = 0x208 + below(0x28)},
        .sent = any_side(pieces, words),
        .received = any_side(pieces + 2, words)};
    for (int i = 0; i < 8; i++)
        words[i] = i || below(3) == 0 ? any_word() : WIRE_COMM_WORLD;
    if (operation.command.call == CALL_FINALIZE || operation.command.call == CALL_Intercomm_create)
        return;
    __lanec_mpi_post(&operation);
    __lanec_mpi_post_about(CALL_FORGET, &operation);
}

static void scribble(void) {
    __lanec_mpi_ask((struct mpi_command){.call = CALL_COUNT}, NULL, 0, NULL, 0);
}

int main(int argc, char **argv) {
    if (!strcmp(argv[1], "too-early"))
        MPI_Barrier(WORLD);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &ranks);
    left = (rank + ranks - 1) % ranks, right = (rank + 1) % ranks;
#define SCENE(function)                                                                            \
    {                                                                                              \
        #function, function                                                                        \
    }
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {SCENE(send_small),
                  SCENE(reduce_small),
                  SCENE(exchange_on_stack),
                  SCENE(exchange_large),
                  SCENE(exchange_strided),
                  SCENE(pass_large),
                  SCENE(pass_larger),
                  SCENE(pass_over_2_gib),
                  SCENE(make_progress),
                  SCENE(print_in_turn),
                  SCENE(fault),
                  SCENE(exit_early),
                  SCENE(exit_well),
                  SCENE(abort_job),
                  SCENE(misuse),
                  SCENE(forget_to_finalize),
                  SCENE(catch_alarm),
                  SCENE(announce_and_wait),
                  SCENE(talk_nonsense),
                  SCENE(scribble)};
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        for (int count = argc > 2 ? atoi(argv[2]) : 1; count && !strcmp(argv[1], scenes[i].name);
             count--)
            scenes[i].play();
    return MPI_Finalize();
}
