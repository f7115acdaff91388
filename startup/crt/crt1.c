// The three kernels around main. Only a kernel boundary orders a whole grid, so set-up and
// tear-down each get a launch of one thread.
#include "libc/internal/environment.h"
#include "libc/internal/exit.h"
#include "libc/internal/link_step.h"
#include "libc/internal/lock.h"
#include <errno.h>
#include <lanec/gpu.h>
#include <stdlib.h>

CALLS_THE_PROGRAM;

int main(int argc, char **argv, char **envp);

static uint32_t main_statuses;

// Keeps its place, so that a destructor that calls exit is not run again.
static void run_destructors(void) {
    static uint32_t next;
    while (__lanec_destructors[next])
        __lanec_destructors[next++]();
}

LANEC_KERNEL void _begin(int argc, char **argv, char **envp) {
    errno = 0;
    __lanec_environ = envp;
    if (__lanec_destructors[0])
        __lanec_run_destructors = run_destructors;
    for (uint32_t i = 0; __lanec_constructors[i]; i++)
        __lanec_constructors[i](argc, argv, envp);
}

LANEC_KERNEL void _start(int argc, char **argv, char **envp) {
    errno = 0;
    bool is_alone = lanec_thread_count() == 1;
    if (is_alone)
        __lanec_single_threaded = true;
    uint32_t status = (uint32_t)main(argc, argv, envp);
    if (status)
        lanec_fetch_or32(&main_statuses, status);
    if (is_alone)
        __lanec_single_threaded = false;
}

LANEC_KERNEL void _end(void) {
    errno = 0;
    exit((int)main_statuses);
}
