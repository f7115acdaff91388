// Carries commands on, whether or not the device is waiting for them. MPI moves data only while it
// is called and has nothing to sleep on, so one thread polls it, less often as nothing happens.
// What is quick, the serving thread does itself, which saves a round trip.
#include "rpc/services/mpi.h"

#include <lanec/gpu.h>

enum {
    HURRY_NANOSECONDS = 30 * MICROSECOND,
    SPIN_NANOSECONDS = 50 * MICROSECOND,
    LONGEST_SLEEP = MILLISECOND,
    SLEEP_FRACTION = 8,
    LONG_MESSAGE = 64 << 10,
    COPYING_NANOSECONDS = 5 * MICROSECOND,
};

// ---- A pass ----

struct pass {
    struct mpi *mpi;
    bool may_block, has_news, has_left_work;
};

static void act_on_target(struct mpi *mpi, const struct mpi_command *command) {
    pthread_mutex_lock(&mpi->mutex);
    struct operation *target = find_operation(mpi, command->target);
    bool cancels = command->call == CALL_CANCEL && target && target->is_running &&
                   !target->has_ended && !target->has_left_library;
    if (target && command->call == CALL_FORGET)
        forget_operation(mpi, target);
    pthread_mutex_unlock(&mpi->mutex);
    if (cancels) { // Nobody frees one that is running.
        target->work.is_to_be_cancelled = true;
        target->has_left_library = advance_work(mpi, &target->work, false);
    }
}

static void admit(struct mpi *mpi, struct operation *operation) {
    struct mpi_work *work = &operation->work;
    bool is_about_another = work->command.call >= CALL_CANCEL;
    if (is_about_another)
        act_on_target(mpi, &work->command);
    else
        operation->has_left_library = work->outcome.error || advance_work(mpi, work, false);
    pthread_mutex_lock(&mpi->mutex);
    mpi->first_unstarted = mpi->reader.taken;
    if (is_about_another) {
        free_operation(operation);
    } else {
        remember_operation(mpi, operation);
        operation->is_running = true;
        *mpi->running_end = operation;
        mpi->running_end = &operation->next_running;
        operation->has_ended = operation->ends_early = work->command.call == CALL_Bsend &&
                                                       !work->received.count &&
                                                       !operation->has_left_library;
    }
    pthread_mutex_unlock(&mpi->mutex);
}

// A device that never stops writing must not keep those that are running from their turn.
static void start_commands(struct pass *pass) {
    struct mpi *mpi = pass->mpi;
    uint64_t taken = mpi->reader.taken,
             end = __atomic_load_n(&mpi->queue->written, __ATOMIC_RELAXED);
    for (struct operation *next; (next = read_command(mpi)) && next->number <= end;) {
        if ((pass->has_left_work = !fetch_sent(mpi, &next->work, pass->may_block)))
            break;
        accept_command(mpi);
        admit(mpi, next);
        pass->has_news = true;
    }
    pass->has_news |= mpi->reader.taken != taken;
}

// MPI does not say that it has moved part of a long message, but such a test takes longer.
static bool test(struct mpi *mpi, struct mpi_work *work, bool may_block) {
    if (work->sent.size + work->received.size < LONG_MESSAGE)
        return advance_work(mpi, work, may_block);
    uint64_t start = steady_nanoseconds();
    bool is_over = advance_work(mpi, work, may_block);
    uint64_t end = steady_nanoseconds();
    mpi->quickest_test = least_of(mpi->quickest_test, end - start);
    if (end - start > 4 * mpi->quickest_test + COPYING_NANOSECONDS)
        mpi->busy_time = end;
    return is_over;
}

static void end_operation(struct mpi *mpi, struct operation *operation) {
    if (operation->work.complaint)
        server_report(mpi->server, "%s", operation->work.complaint);
    pthread_mutex_lock(&mpi->mutex);
    operation->is_running = false;
    operation->has_ended = true;
    if (!operation->is_known)
        free_operation(operation);
    pthread_mutex_unlock(&mpi->mutex);
}

static void carry_on(struct pass *pass) {
    struct mpi *mpi = pass->mpi;
    struct operation **link = &mpi->running;
    for (struct operation *operation; (operation = *link);) {
        struct mpi_work *work = &operation->work;
        if (!operation->has_left_library)
            operation->has_left_library = test(mpi, work, pass->may_block);
        if (operation->has_left_library && deliver_received(mpi, work, pass->may_block)) {
            *link = operation->next_running;
            end_operation(mpi, operation);
            pass->has_news = true;
        } else {
            pass->has_left_work |= operation->has_left_library;
            link = &operation->next_running;
        }
    }
    mpi->running_end = link;
}

// Needs `working`. Returns whether it has done all that there was to do.
static bool make_pass(struct mpi *mpi, bool may_block) {
    struct pass pass = {mpi, may_block, false, false};
    start_commands(&pass);
    carry_on(&pass);
    if (pass.has_news)
        mpi->busy_time = steady_nanoseconds();
    pthread_mutex_lock(&mpi->mutex);
    mpi->passes += !pass.has_left_work;
    for (struct waiter *waiter = mpi->waiters, *next; waiter; waiter = next) {
        next = waiter->next;
        if ((pass.has_news || !waiter->needed) && is_ready(waiter)) {
            stop_waiting(waiter);
            server_ring(mpi->server, &waiter->bell);
        }
    }
    pthread_mutex_unlock(&mpi->mutex);
    return !pass.has_left_work;
}

// ---- Who makes them ----

static bool is_ready_now(const struct waiter *waiter) {
    pthread_mutex_lock(&waiter->mpi->mutex);
    bool answer = is_ready(waiter);
    pthread_mutex_unlock(&waiter->mpi->mutex);
    return answer;
}

void hurry_for(struct waiter *waiter) {
    struct mpi *mpi = waiter->mpi;
    uint64_t deadline = steady_nanoseconds() + HURRY_NANOSECONDS;
    for (bool goes_on = true; goes_on && !is_ready_now(waiter);) {
        if (pthread_mutex_trylock(&mpi->working) == 0) {
            if ((goes_on = make_pass(mpi, false)))
                waiter->first_pass = 0;
            pthread_mutex_unlock(&mpi->working);
        }
        goes_on &= steady_nanoseconds() < deadline;
    }
}

static void *make_progress(void *argument) {
    struct mpi *mpi = argument;
    sleep_precisely();
    for (bool is_stopping = false; !is_stopping;) {
        pthread_mutex_lock(&mpi->working);
        make_pass(mpi, true);
        pthread_mutex_unlock(&mpi->working);
        uint64_t busy_time = mpi->busy_time, quiet = steady_nanoseconds() - busy_time;
        if (quiet < SPIN_NANOSECONDS)
            lanec_pause(0);
        pthread_mutex_lock(&mpi->mutex);
        if (quiet >= SPIN_NANOSECONDS && !mpi->is_wanted && !mpi->is_stopping) {
            struct timespec deadline = deadline_in(least_of(quiet / SLEEP_FRACTION, LONGEST_SLEEP));
            pthread_cond_clockwait(&mpi->has_work, &mpi->mutex, CLOCK_MONOTONIC, &deadline);
        }
        mpi->is_wanted = false;
        is_stopping = mpi->is_stopping;
        pthread_mutex_unlock(&mpi->mutex);
    }
    return NULL;
}

bool start_progress(struct mpi *mpi) {
    mpi->running_end = &mpi->running;
    mpi->quickest_test = SECOND;
    return mpi->has_thread = start_quiet_thread(&mpi->thread, make_progress, mpi);
}

void stop_progress(struct mpi *mpi) {
    pthread_mutex_lock(&mpi->mutex);
    mpi->is_stopping = true;
    pthread_cond_signal(&mpi->has_work);
    pthread_mutex_unlock(&mpi->mutex);
    if (mpi->has_thread)
        pthread_join(mpi->thread, NULL);
}
