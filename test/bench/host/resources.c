// Runs a command with its stdout discarded, and prints its wall seconds, CPU seconds and peak
// resident KiB. Fails if the command does.
#include "test/bench/host/clock.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds_in(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double start = wall_seconds();
    pid_t child;
    int status;
    struct rusage usage;
    if (argc < 2 || posix_spawnp(&child, argv[1], &actions, NULL, argv + 1, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        fprintf(stderr, "resources: %s failed\n", argc < 2 ? "an empty command" : argv[1]);
        return 1;
    }
    printf("%f %f %ld\n", wall_seconds() - start,
           seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime), usage.ru_maxrss);
}
