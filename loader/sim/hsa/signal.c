// Signals. One lock guards them all, so every operation is sequentially consistent.
#include "loader/sim/hsa/signal.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static uint64_t change_count;

// These calls cannot return an error, and the real runtime would crash.
static hsa_signal_value_t *value_of(hsa_signal_t signal) {
    hsa_signal_value_t *value = handle_record(HANDLE_SIGNAL, signal.handle);
    if (!value) {
        sim_report("%#llx is not a live HSA signal", (unsigned long long)signal.handle);
        abort();
    }
    return value;
}

hsa_status_t hsa_signal_create(hsa_signal_value_t initial_value, uint32_t consumer_count,
                               const hsa_agent_t *consumers, hsa_signal_t *signal) {
    RETURN_IF_ERROR(begin_call());
    RETURN_UNLESS(signal && (consumers || !consumer_count), HSA_STATUS_ERROR_INVALID_ARGUMENT);
    *signal = create_signal(initial_value);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_signal_destroy(hsa_signal_t signal) {
    RETURN_IF_ERROR(begin_call());
    RETURN_UNLESS(handle_record(HANDLE_SIGNAL, signal.handle), HSA_STATUS_ERROR_INVALID_SIGNAL);
    destroy_signal(signal);
    return HSA_STATUS_SUCCESS;
}

hsa_signal_t create_signal(hsa_signal_value_t initial_value) {
    hsa_signal_value_t *value = sim_new(1, sizeof *value);
    *value = initial_value;
    return (hsa_signal_t){open_handle(HANDLE_SIGNAL, value)};
}

void destroy_signal(hsa_signal_t signal) {
    hsa_signal_value_t *value = value_of(signal);
    close_handle(value);
    free(value);
}

// Replaces the value by `kept` times itself plus `added`.
static void update(hsa_signal_t signal, uint64_t kept, uint64_t added) {
    hsa_signal_value_t *value = value_of(signal);
    pthread_mutex_lock(&lock);
    *value = (hsa_signal_value_t)(kept * (uint64_t)*value + added);
    change_count++;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

uint64_t await_any_signal(uint64_t changes_seen) {
    pthread_mutex_lock(&lock);
    while (change_count == changes_seen)
        pthread_cond_wait(&changed, &lock);
    changes_seen = change_count;
    pthread_mutex_unlock(&lock);
    return changes_seen;
}

static bool holds(hsa_signal_condition_t condition, hsa_signal_value_t value,
                  hsa_signal_value_t other) {
    return condition == HSA_SIGNAL_CONDITION_EQ   ? value == other
           : condition == HSA_SIGNAL_CONDITION_NE ? value != other
           : condition == HSA_SIGNAL_CONDITION_LT ? value < other
                                                  : value >= other;
}

static struct timespec after(uint64_t ticks) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    uint64_t nanoseconds = (uint64_t)time.tv_nsec + ticks % TIMESTAMP_HERTZ;
    time.tv_sec += (time_t)(ticks / TIMESTAMP_HERTZ + nanoseconds / TIMESTAMP_HERTZ);
    time.tv_nsec = (long)(nanoseconds % TIMESTAMP_HERTZ);
    return time;
}

static hsa_signal_value_t wait_until(hsa_signal_t signal, hsa_signal_condition_t condition,
                                     hsa_signal_value_t other, uint64_t ticks) {
    const hsa_signal_value_t *value = value_of(signal);
    struct timespec deadline = after(ticks);
    pthread_mutex_lock(&lock);
    while (ticks && !holds(condition, *value, other) &&
           pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &deadline) == 0)
        continue;
    hsa_signal_value_t seen = *value;
    pthread_mutex_unlock(&lock);
    return seen;
}

#define READS(order)                                                                               \
    hsa_signal_value_t hsa_signal_load_##order(hsa_signal_t signal) {                              \
        return wait_until(signal, HSA_SIGNAL_CONDITION_EQ, 0, 0);                                  \
    }                                                                                              \
    hsa_signal_value_t hsa_signal_wait_##order(                                                    \
        hsa_signal_t signal, hsa_signal_condition_t condition, hsa_signal_value_t other,           \
        uint64_t ticks, hsa_wait_state_t wait_state) {                                             \
        (void)wait_state;                                                                          \
        return wait_until(signal, condition, other, ticks);                                        \
    }

#define WRITES(order)                                                                              \
    void hsa_signal_store_##order(hsa_signal_t signal, hsa_signal_value_t value) {                 \
        update(signal, 0, (uint64_t)value);                                                        \
    }                                                                                              \
    void hsa_signal_add_##order(hsa_signal_t signal, hsa_signal_value_t value) {                   \
        update(signal, 1, (uint64_t)value);                                                        \
    }                                                                                              \
    void hsa_signal_subtract_##order(hsa_signal_t signal, hsa_signal_value_t value) {              \
        update(signal, 1, -(uint64_t)value);                                                       \
    }

READS(relaxed)
READS(scacquire)
READS(acquire)
WRITES(relaxed)
WRITES(screlease)
WRITES(release)
