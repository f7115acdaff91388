// The simulator thread, and the lock through which host threads get a word in.
#include "loader/sim/core/machine.h"

#include "loader/sim/core/random.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum { SECOND = 1000000000, SHORTEST_NAP_NS = 20000, LONGEST_NAP_NS = 2000000, EAGER_ROUNDS = 200 };

// A blocked driver call is refused when a kernel has waited on the host for this long.
#define QUIESCE_PATIENCE (2000 * MILLISECOND)

struct sim_device *sim_devices;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static pthread_cond_t new_work = PTHREAD_COND_INITIALIZER;
static pthread_cond_t finished_work = PTHREAD_COND_INITIALIZER;
static pthread_mutex_t doorway = PTHREAD_MUTEX_INITIALIZER; // guards waiting for finished_work
static atomic_uint lock_waiters;
static bool thread_started;

uint64_t sim_monotonic_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}

void sim_lock(void) {
    lock_waiters++;
    pthread_mutex_lock(&lock);
    lock_waiters--;
}

void sim_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static void wait_for(pthread_cond_t *condition, pthread_mutex_t *mutex, uint64_t longest_ns) {
    if (longest_ns == SIM_FOR_EVER) {
        pthread_cond_wait(condition, mutex);
        return;
    }
    uint64_t end = sim_monotonic_ns() + longest_ns;
    struct timespec deadline = {(time_t)(end / SECOND), (long)(end % SECOND)};
    pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &deadline);
}

void sim_announce_finished_work(void) {
    pthread_mutex_lock(&doorway);
    pthread_cond_broadcast(&finished_work);
    pthread_mutex_unlock(&doorway);
}

// The simulator thread may keep the lock for long, so waking takes it through sim_lock.
void sim_await_finished_work(uint64_t longest_ns) {
    pthread_mutex_lock(&doorway);
    sim_unlock();
    wait_for(&finished_work, &doorway, longest_ns);
    pthread_mutex_unlock(&doorway);
    sim_lock();
}

static void yield_to_host(void) {
    pthread_mutex_unlock(&lock);
    do
        sched_yield();
    while (lock_waiters);
    pthread_mutex_lock(&lock);
}

// The host answers by writing memory, which wakes nobody, so idle devices look ever less often.
static void rest(uint64_t longest_ns, uint64_t idle_rounds) {
    if (longest_ns == SIM_FOR_EVER) {
        wait_for(&new_work, &lock, SIM_FOR_EVER);
    } else if (idle_rounds <= EAGER_ROUNDS || longest_ns < SHORTEST_NAP_NS) {
        if (lock_waiters) // on a busy machine, a needless yield gives away whole time slices
            yield_to_host();
    } else {
        uint64_t nap = (idle_rounds - EAGER_ROUNDS) * SHORTEST_NAP_NS;
        nap = nap < LONGEST_NAP_NS ? nap : LONGEST_NAP_NS;
        wait_for(&new_work, &lock, nap < longest_ns ? nap : longest_ns);
    }
}

static void *run_machine(void *unused) {
    fesetenv(FE_DFL_ENV); // a thread inherits its creator's rounding and flushing
    pthread_mutex_lock(&lock);
    for (uint64_t idle_rounds = 0;;) {
        uint64_t rest_ns = SIM_FOR_EVER;
        for (struct sim_device *device = sim_devices; device; device = device->next) {
            uint64_t device_rest_ns = sim_run_round(device);
            rest_ns = device_rest_ns < rest_ns ? device_rest_ns : rest_ns;
        }
        idle_rounds = rest_ns ? idle_rounds + 1 : 0;
        if (rest_ns)
            rest(rest_ns, idle_rounds);
        else if (lock_waiters)
            yield_to_host();
    }
    return unused;
}

// The thread blocks every signal, so that the application's handlers run on its own threads.
static void start_thread(void) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    int error = pthread_create(&thread, NULL, run_machine, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error)
        sim_fatal("cannot start the simulator's thread");
    pthread_detach(thread);
    thread_started = true;
}

void sim_wake_machine(void) {
    if (!thread_started)
        start_thread();
    pthread_cond_signal(&new_work);
}

struct sim_device *sim_device_create(const struct sim_device_model *model) {
    struct sim_device *device = sim_new(1, sizeof *device);
    device->model = *model;
    device->random = sim_mix(sim_config.seed, 0);
    sim_lock();
    device->next = sim_devices;
    sim_devices = device;
    sim_unlock();
    return device;
}

enum sim_fault sim_device_fault(const struct sim_device *device) {
    return device->fault;
}

uint64_t sim_device_fault_address(const struct sim_device *device) {
    return device->fault_address;
}

void sim_device_reset(struct sim_device *device) {
    sim_lock();
    if (!device->fault)
        device->fault = SIM_FAULT_TRAP;
    sim_retire_all_warps(device);
    while (sim_advance_streams(device))
        continue;
    device->fault = SIM_FAULT_NONE;
    sim_unlock();
}

void sim_device_expect_end(struct sim_device *device) {
    sim_lock();
    for (struct sim_stream *stream = device->streams; stream; stream = stream->next)
        stream->awaited = true;
    sim_unlock();
}

static void await_device(struct sim_device *device) {
    sim_device_expect_end(device);
    sim_await_finished_work(20 * MILLISECOND);
}

void sim_device_wait(struct sim_device *device) {
    sim_lock();
    while (sim_device_has_work(device))
        await_device(device);
    sim_unlock();
}

bool sim_device_quiesce(struct sim_device *device) {
    sim_lock();
    uint64_t progress = device->progress, since = sim_monotonic_ns();
    while (sim_device_has_work(device) && sim_monotonic_ns() - since < QUIESCE_PATIENCE) {
        await_device(device);
        if (!device->waits_on_host || device->progress != progress)
            since = sim_monotonic_ns();
        progress = device->progress;
    }
    bool idle = !sim_device_has_work(device);
    sim_unlock();
    return idle;
}
