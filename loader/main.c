// lanec-run: runs a C program on a GPU.
#include "loader/census.h"
#include "loader/descriptors.h"
#include "loader/ending.h"
#include "loader/ensemble/supervisor.h"
#include "loader/failure.h"
#include "loader/run.h"

#include <errno.h>
#include <fcntl.h>
#include <lanec/version.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

// A driver's file must not take the number of a closed standard stream and receive the program's
// output. Opened the wrong way round, the stand-in fails as the closed stream would.
static void hold_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

// Each of thousands of threads may hold a file open.
static void allow_all_files(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

// The loader's own file is one that all who share it can lock. The lock ends with the process.
static bool wait_for_other_runs(void) {
    int loader = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    return (loader >= 0 && flock(loader, LOCK_EX) == 0) ||
           fail("--no-parallelism: cannot lock the loader's file: %s", strerror(errno));
}

static bool obey(const struct options *options) {
    if (options->help) {
        print_usage();
        return true;
    }
    if (options->version) {
        printf("lanec-run %s (protocol version %u)\n", LANEC_VERSION, LANEC_PROTOCOL_VERSION);
        return true;
    }
    if (options->no_parallelism && !wait_for_other_runs())
        return false;
    watch_for_interruptions(options->timeout);
    if (options->list_devices)
        return list_devices(options->backend);
    allow_all_files();
    join_census(&options->rank);
    if (is_ensemble(options)) {
        run_ensemble(options);
        return false;
    }
    struct program program;
    if ((options->no_host_access || note_inherited_descriptors()) &&
        prepare_program(options, 0, &program) && start_server(&program)) {
        say_if_simulated(&program);
        run_program(&program, NULL);
    }
    return false;
}

int main(int argc, char **argv) {
    hold_standard_streams();
    struct options options;
    if (parse_options(argv + (argc > 0), &options) && obey(&options) &&
        (!fflush(stdout) || fail("stdout: %s", strerror(errno))))
        end_with_status(0);
    fprintf(stderr, "lanec-run: %s\n", failure());
    end_with_status(STATUS_LOADER_FAILED);
}
