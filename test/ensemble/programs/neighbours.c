// neighbours WAY NUMBER: an instance that would harm its neighbours, or suffer from them, if it
// could. It prints its number if all went well.
#include <fcntl.h>
#include <omp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20 };

static int number;
static void *volatile kept;

// NOLINTNEXTLINE(misc-no-recursion)
__attribute__((noinline)) static int descend(int depth) {
    volatile char frame[200];
    frame[0] = 1;
    return depth ? descend(depth - 1) + frame[0] : 0;
}

__attribute__((noinline)) static int use_large_local(size_t size) {
    volatile char local[size];
    local[size - 1] = 1;
    return local[size - 1];
}

static bool fails_somehow(void) {
    switch (number % 8) {
    case 1:
        return descend(1 << 30);
    case 2:
        free(kept = malloc(40));
        free(kept);
        return true;
    case 3:
        return use_large_local(9 * MEGABYTE);
    default:
        return descend(3) != 3 || !use_large_local(20000);
    }
}

static bool takes_heap(size_t size) {
    return (kept = malloc(size)) && (kept = malloc(100 + size / 64));
}

static bool notes_itself(void) {
    int log = open("effects", O_WRONLY | O_APPEND | O_CREAT, 0666);
    return dprintf(log, "%d\n", number) > 0;
}

// All have some before any has enough.
static bool hoards(int blocks) {
    while (blocks && takes_heap(MEGABYTE / 8) && usleep(1000) == 0)
        blocks--;
    return !blocks;
}

static bool takes_descriptors(int count) {
    while (count && open("/dev/null", O_RDONLY) >= 0)
        count--;
    return !count;
}

static bool has_a_fresh_array(void) {
    static char array[MEGABYTE];
    bool is_fresh = true;
    for (int i = 0; i < MEGABYTE; i += MEGABYTE / 8 - 1)
        is_fresh &= !array[i], array[i] = 1;
    return is_fresh;
}

static bool runs_regions_alone(void) {
    static omp_lock_t lock;
    int sum = 0, threads = 0;
    omp_init_lock(&lock);
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i <= number; i++)
        sum += i;
#pragma omp parallel num_threads(4)
    {
        omp_set_lock(&lock);
#pragma omp critical
        threads += omp_get_num_threads();
#pragma omp task shared(threads)
        threads++;
#pragma omp taskwait
    }
    return sum == number * (number + 1) / 2 && threads == 2 && omp_get_max_threads() == 1;
}

// Half of the instances start commands meanwhile.
static bool closes_for_good(void) {
    signal(SIGPIPE, SIG_IGN);
    for (int round = 0, ends[2]; round < 20; round++)
        if (number % 2
                ? system(":") != 0
                : pipe(ends) || close(ends[0]) || write(ends[1], "", 1) >= 0 || close(ends[1]))
            return false;
    return true;
}

int main(int argc, char **argv) {
    const char *way = argv[1];
    number = atoi(argv[argc - 1]);
    bool is_well = !strcmp(way, "fail")     ? !fails_somehow()
                   : !strcmp(way, "leak")   ? takes_heap(20000) && takes_descriptors(1)
                   : !strcmp(way, "heap")   ? takes_heap(MEGABYTE)
                   : !strcmp(way, "effect") ? notes_itself() && takes_heap(MEGABYTE)
                   : !strcmp(way, "hoard")  ? notes_itself() && hoards(12)
                   : !strcmp(way, "greed")  ? takes_heap(number == 7 ? 15 * MEGABYTE : 40000)
                   : !strcmp(way, "files")  ? takes_descriptors(20) && notes_itself()
                   : !strcmp(way, "close")  ? closes_for_good()
                   : !strcmp(way, "array")  ? has_a_fresh_array()
                   : !strcmp(way, "openmp") ? runs_regions_alone()
                                            : (number = getpid());
    printf("%d\n", is_well ? number : -1);
}
