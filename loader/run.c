#include "loader/run.h"

#include "loader/ending.h"
#include "loader/failure.h"
#include "loader/signals.h"
#include "loader/simulator.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The program's own ending is noticed at once; this delays only faults and interruptions.
enum { CHECK_NANOSECONDS = 20000000, SAVING_CHECKS = 100 };

// How long a kernel gets to end after the program has. A lone thread is sure to leave, so that is
// only a bound; but the other threads of a grid may run for ever.
enum { LONE_THREAD_MILLISECONDS = 2000, GRID_MILLISECONDS = 200 };
enum { MILLISECOND = 1000000, SECOND = 1000 * MILLISECOND };

// Kernels are launched on a thread of their own, because a driver may block for as long as one
// runs, and the loader may have to leave without waiting for the grid.
struct launcher {
    pthread_t thread;
    struct program *program;
    const struct run_hooks *hooks;
    enum kernel_result result;
    char failure[1024];
    atomic_bool runs_many_threads, done;
};

static void *launch_kernels(void *data) {
    struct launcher *launcher = data;
    struct program *program = launcher->program;
    for (enum kernel kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        struct grid grid = kernel == KERNEL_START ? program->grid : ONE_THREAD;
        launcher->runs_many_threads = volume(grid.blocks) > 1 || volume(grid.threads) > 1;
        launcher->result = program->device.backend->run(kernel, &grid, &program->arguments);
        if (launcher->result != KERNEL_FINISHED ||
            lanec_server_outcome(program->server, 0).ending != LANEC_RUNNING)
            break;
    }
    snprintf(launcher->failure, sizeof launcher->failure, "%s", failure());
    launcher->done = true;
    return NULL;
}

static void advise_on_stack(const struct program *program) {
    uint64_t stack = program->sizes.stack, most = program->sizes.largest_stack;
    if (stack >> 10 < most >> 10)
        fprintf(stderr, "lanec-run: a thread's stack has %s; raise --stack, up to %" PRIu64 "K\n",
                size_text(stack).text, most >> 10);
    else
        fprintf(stderr,
                "lanec-run: a thread's stack has %s, and the device allows no larger --stack; "
                "recurse less deeply, or move data to the heap\n",
                size_text(stack).text);
}

static int report_kernel_result(const struct launcher *launcher) {
    if (launcher->result == KERNEL_TOOK_TOO_LONG) {
        fputs(
            "lanec-run: the GPU drives a display, and its watchdog stopped the program, as it does "
            "any that runs for a few seconds; choose another --device, or stop the display "
            "server\n",
            stderr);
        return STATUS_DEVICE_FAULT;
    }
    if (launcher->result == KERNEL_FAULTED) {
        fprintf(stderr, "lanec-run: device fault: %s\n", launcher->failure);
        return STATUS_DEVICE_FAULT;
    }
    fprintf(stderr, "lanec-run: %s\n",
            launcher->result == KERNEL_FAILED ? launcher->failure
                                              : "the program ended without giving an exit status");
    return STATUS_LOADER_FAILED;
}

static void print_stats(const struct program *program) {
    static const struct {
        const char *name;
        enum lanec_counter counter;
    } rows[] = {
        {"rpc.round_trips", LANEC_ROUND_TRIPS},
        {"rpc.bytes_to_host", LANEC_BYTES_TO_HOST},
        {"rpc.bytes_to_device", LANEC_BYTES_TO_DEVICE},
        {"transfers.by_engine", LANEC_TRANSFERS_BY_ENGINE},
        {"transfers.by_window", LANEC_TRANSFERS_BY_WINDOW},
        {"heap.peak_bytes", LANEC_HEAP_PEAK_BYTES},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        fprintf(stderr, "%s: %" PRIu64 "\n", rows[i].name,
                lanec_server_counter(program->server, rows[i].counter));
    if (program->device.simulated)
        print_simulator_counters();
    if (program->options->rank.launcher)
        fprintf(stderr, "rank.number: %u\nrank.device: %u\nrank.ranks_on_device: %u\n",
                program->options->rank.number, program->device.index,
                program->device.info.other_ranks + 1);
    fprintf(stderr, "image.mode: %s\n", lanec_mode_name(program->needs.mode));
    fprintf(stderr, "grid.blocks: %" PRIu64 "\ngrid.threads_per_block: %" PRIu64 "\n",
            volume(program->grid.blocks), volume(program->grid.threads));
    const struct sizes *sizes = &program->sizes;
    fprintf(stderr,
            "reserved.stack_bytes_per_thread: %" PRIu64 "\nreserved.stack_bytes: %" PRIu64
            "\nreserved.heap_bytes: %" PRIu64 "\nreserved.pinned_bytes: %" PRIu64 "\n",
            sizes->stack, sizes->all_stacks, sizes->heap, program->pinned_bytes);
}

// A process that ends under a running kernel can harm the others that share its GPU.
static bool await_last_kernel(const struct launcher *launcher, long wait) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long nanoseconds = now.tv_nsec + wait * MILLISECOND;
    struct timespec deadline = {now.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
    return !pthread_timedjoin_np(launcher->thread, NULL, &deadline) &&
           launcher->result == KERNEL_FINISHED;
}

static const lanec_server *stopping_server;
static _Atomic uint64_t bytes_saved;

// Only the writing back of large mappings moves more than the ring holds.
static bool is_saving_mappings(void) {
    uint64_t bytes = lanec_server_counter(stopping_server, LANEC_BYTES_TO_HOST);
    return bytes - atomic_exchange(&bytes_saved, bytes) >
           2 * lanec_server_client(stopping_server)->ring_size;
}

static void stop_server(lanec_server *server) {
    stopping_server = server;
    bytes_saved = lanec_server_counter(server, LANEC_BYTES_TO_HOST);
    extend_grace_while(is_saving_mappings);
    lanec_server_stop(server);
    extend_grace_while(NULL);
}

static _Noreturn void finish(const struct launcher *launcher) {
    const struct program *program = launcher->program;
    struct lanec_outcome outcome = lanec_server_outcome(program->server, 0);
    if (outcome.ending == LANEC_SIGNALLED)
        interrupt_by(outcome.exit_status - 128);
    int signal_number = interruption();
    stop_server(program->server);
    outcome = lanec_server_outcome(program->server, 0);
    if (outcome.ending == LANEC_PIPE_CLOSED && !signal_number)
        signal_number = SIGPIPE;

    if (launcher->hooks)
        launcher->hooks->report_end(!signal_number && launcher->done &&
                                    launcher->result == KERNEL_FAULTED);
    int status = outcome.exit_status;
    if (outcome.ending == LANEC_RUNNING && !signal_number)
        status = report_kernel_result(launcher);
    if (outcome.ending == LANEC_STACK_FULL)
        advise_on_stack(program);
    if (outcome.unseen_write_error && signal_number != SIGPIPE) {
        fprintf(stderr, "lanec-run: some of the program's output was lost: %s\n",
                strerror(outcome.unseen_write_error));
        status = status ? status : STATUS_LOADER_FAILED;
    }
    bool is_idle =
        !signal_number &&
        (outcome.ending == LANEC_EXITED || outcome.ending == LANEC_ABORTED ||
         outcome.ending == LANEC_STACK_FULL) &&
        await_last_kernel(launcher, launcher->runs_many_threads ? GRID_MILLISECONDS
                                                                : LONE_THREAD_MILLISECONDS);
    if (outcome.ending == LANEC_SIGNALLED)
        await_last_kernel(launcher, GRID_MILLISECONDS);
    if (program->options->stats)
        print_stats(program);
    if (!finish_profile(&program->profile)) {
        fprintf(stderr, "lanec-run: %s\n", failure());
        status = status ? status : STATUS_LOADER_FAILED;
    }
    if (signal_number)
        end_by_signal(signal_number);
    lanec_server_leave_mpi(program->server, status);
    if (is_idle)
        exit(status); // in its handlers the driver closes, and a profiler writes its data
    end_with_status(status);
}

static bool goes_on(const struct launcher *launcher) {
    bool has_waited = launcher->hooks && launcher->hooks->tend(CHECK_NANOSECONDS / MILLISECOND);
    uint64_t wait = has_waited ? 0 : CHECK_NANOSECONDS;
    return !launcher->done &&
           lanec_server_outcome(launcher->program->server, wait).ending == LANEC_RUNNING;
}

void say_if_simulated(const struct program *program) {
    if (*program->device.why_no_gpu)
        fprintf(stderr, "lanec-run: %s; running on the simulator\n", program->device.why_no_gpu);
}

void run_program(struct program *program, const struct run_hooks *hooks) {
    if (program->device.simulated)
        restart_simulator_counters();
    start_profile(&program->profile);
    defer_interruptions();
    if (!hooks)
        pass_signals_to(program->server);
    struct launcher launcher = {.program = program, .hooks = hooks};
    int error = pthread_create(&launcher.thread, NULL, launch_kernels, &launcher);
    if (error) {
        fail("cannot start a thread: %s", strerror(error));
        return;
    }
    while (!interruption() && goes_on(&launcher))
        admit_wanted_signals();
    // This must leave some of the interruption's own time limit, for the host's part of the saving.
    if (interruption() && !hooks &&
        lanec_server_send_signal(program->server, SIGKILL, SI_KERNEL, 0, 0) == LANEC_SIGNAL_TAKEN)
        for (int checks = 0; checks < SAVING_CHECKS && goes_on(&launcher); checks++) {
        }
    finish(&launcher);
}
