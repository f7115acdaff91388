#include "calls.h"
#include <stdio.h>

int rank, ranks, left, right;

void say_numbers(const char *what, const long *numbers, size_t count) {
    printf("%s:", what);
    for (size_t i = 0; i < count; i++)
        printf(" %ld", numbers[i]);
    putchar('\n');
}

void say_ints(const char *what, const int *numbers, int count) {
    printf("%s:", what);
    for (int i = 0; i < count; i++)
        printf(" %d", numbers[i]);
    putchar('\n');
}

void say_bytes(const char *what, const void *bytes, size_t size) {
    unsigned long sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = sum * 31 + ((const unsigned char *)bytes)[i];
    printf("%s: %lx\n", what, sum);
}

void say_status(const char *what, const MPI_Status *status, MPI_Datatype type) {
    int count, elements, source = status->MPI_SOURCE;
    MPI_Count large;
    MPI_Get_count(status, type, &count);
    MPI_Get_elements(status, type, &elements);
    MPI_Get_elements_x(status, type, &large);
    SAY(what,
        source == MPI_PROC_NULL    ? -100
        : source == MPI_ANY_SOURCE ? -200
                                   : source,
        status->MPI_TAG == MPI_ANY_TAG ? -200 : status->MPI_TAG,
        count == MPI_UNDEFINED ? -300 : count, elements, large);
}

void say_error(const char *what, int error) {
#define CLASS(name)                                                                                \
    {                                                                                              \
        MPI_##name, #name                                                                          \
    }
    static const struct {
        int class;
        const char *name;
    } classes[] = {CLASS(SUCCESS),       CLASS(ERR_BUFFER),    CLASS(ERR_COUNT),
                   CLASS(ERR_TYPE),      CLASS(ERR_TAG),       CLASS(ERR_COMM),
                   CLASS(ERR_RANK),      CLASS(ERR_ROOT),      CLASS(ERR_OP),
                   CLASS(ERR_TOPOLOGY),  CLASS(ERR_TRUNCATE),  CLASS(ERR_OTHER),
                   CLASS(ERR_IN_STATUS), CLASS(ERR_INFO_NOKEY)};
    const char *name = "another class";
    int class, length;
    char text[MPI_MAX_ERROR_STRING];
    MPI_Error_class(error, &class);
    MPI_Error_string(class, text, &length);
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        name = classes[i].class == class ? classes[i].name : name;
    printf("%s: %s, %d\n", what, name, length > 0 && length == (int)strlen(text));
}

void fill_ints(int *numbers, int count, int seed) {
    for (int i = 0; i < count; i++)
        numbers[i] = 1000 * seed + 100 * rank + i;
}

void fill_bytes(void *bytes, size_t size, int seed) {
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)bytes)[i] = (unsigned char)(i * 7 + i / 251 + (size_t)(seed + 13 * rank));
}

static void say_phase(void) {
    int has_started, has_finished;
    MPI_Initialized(&has_started);
    MPI_Finalized(&has_finished);
    SAY("phase", has_started, has_finished);
}

static void try_environment(int level) {
    static char library[MPI_MAX_LIBRARY_VERSION_STRING];
    char name[MPI_MAX_PROCESSOR_NAME];
    int length, version, subversion, queried, is_main;
    MPI_Get_processor_name(name, &length);
    say_bytes("processor", name, (size_t)length + 1);
    MPI_Get_version(&version, &subversion);
    MPI_Get_library_version(library, &length);
    SAY("version", version == MPI_VERSION, subversion == MPI_SUBVERSION, length > 0 && *library);
    MPI_Query_thread(&queried);
    MPI_Is_thread_main(&is_main);
    SAY("threads", level == MPI_THREAD_MULTIPLE, queried == level, is_main);
    double start = MPI_Wtime();
    while (MPI_Wtime() == start) {
    }
    SAY("clock", MPI_Wtime() > start, MPI_Wtick() > 0 && MPI_Wtick() < 0.01);
    int *block;
    MPI_Alloc_mem(4 * sizeof *block, MPI_INFO_NULL, (void *)&block);
    fill_ints(block, 4, 1);
    MPI_Bcast(block, 4, MPI_INT, ranks - 1, WORLD);
    say_ints("memory", block, 4);
    SAY("the rest", MPI_Free_mem(block), MPI_Pcontrol(0));
}

static void abort_job(void) {
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(WORLD, &rank);
    if (!rank)
        MPI_Abort(WORLD, 5);
    MPI_Barrier(WORLD);
}

// calls PREFIX writes PREFIX.RANK. The words "abort" and "crowd" do only that instead.
int main(int argc, char **argv) {
    int level, has_started;
    if (!strcmp(argv[1], "abort"))
        abort_job();
    MPI_Initialized(&has_started);
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &level);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &ranks);
    left = (rank + ranks - 1) % ranks, right = (rank + 1) % ranks;
    if (!strcmp(argv[1], "crowd")) {
        wait_in_a_crowd();
        return MPI_Finalize();
    }
    char path[64];
    snprintf(path, sizeof path, "%s.%d", argv[1], rank);
    if (ranks > MOST_RANKS || !freopen(path, "w", stdout))
        return 2;
    SAY("start", has_started, rank, ranks);
    say_phase();
    try_environment(level);
    try_messages();
    try_datatypes();
    try_collectives();
    try_communicators();
    try_threads();
    MPI_Finalize();
    say_phase();
}
