// When files and their copies are brought to agree. Stores are taken before a call that could show
// them, now and then, and at the end. Changes are given only during a call, so that its thread sees
// them whole.
#include "rpc/services/ensemble.h"
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"
#include "rpc/services/mapping_copy.h"
#include "rpc/wire/shell.h"

#include <fcntl.h>

// Up to this size, every call compares the mappings. Beyond it, calls that have no sure need to may
// spend a second on that, and then an eighth of the time.
enum { SMALL_MAPPINGS = 256 << 10, MOST_CREDIT = SECOND, CREDIT_DIVISOR = 8 };

enum { SHORTEST_WATCH_PAUSE = 20 * MILLISECOND, WATCH_PAUSE_FACTOR = 16 };
enum { PATIENCE_SECONDS = 5 };

struct mappings *mappings_of(lanec_server *server, const struct instance *instance) {
    struct mappings *mappings =
        instance ? instance->run.mappings : server_area_state(server, &mapping_area);
    return mappings && mappings->mapped_bytes ? mappings : NULL;
}

bool are_small(const struct mappings *mappings) {
    return mappings->mapped_bytes <= SMALL_MAPPINGS;
}

static bool has_copy_of(const struct mappings *mappings, const struct stat *status) {
    const struct file_copy *copy = mappings->first;
    while (copy && !is_copy_of(copy, status))
        copy = copy->next;
    return copy;
}

// ---- Calls on a mapped file ----

// Returns the mappings, locked, if the file is among them. With no path it is the descriptor's.
static struct mappings *lock_if_mapped(struct mappings *mappings, int fd, const char *path,
                                       struct stat *status) {
    if (!mappings)
        return NULL;
    lock_mappings(mappings);
    if ((path ? stat(path, status) : fstat(fd, status)) == 0 && has_copy_of(mappings, status))
        return mappings;
    unlock_mappings(mappings);
    return NULL;
}

bool is_mapped(struct mappings *mappings, int fd) {
    if (!lock_if_mapped(mappings, fd, NULL, &(struct stat){0}))
        return false;
    unlock_mappings(mappings);
    return true;
}

void write_back_range(struct mappings *mappings, int fd, int64_t start, uint64_t size) {
    struct stat status;
    if (!lock_if_mapped(mappings, fd, NULL, &status))
        return;
    // Other calls may move the position first, so a small file is not worth the risk.
    if (start == AT_POSITION && are_small(mappings))
        start = 0, size = UINT64_MAX;
    else if (start == AT_POSITION)
        start = lseek(fd, 0, SEEK_CUR);
    for (struct file_copy *copy = mappings->first; copy; copy = copy->next)
        if (is_copy_of(copy, &status))
            take_stores(mappings, copy, span_from(copy->offset, (uint64_t)start, size));
    unlock_mappings(mappings);
}

struct file_change begin_write(struct mappings *mappings, int fd, int64_t start) {
    struct file_change change = {.start = start};
    change.mappings = lock_if_mapped(mappings, fd, NULL, &change.before);
    if (change.mappings && fcntl(fd, F_GETFL) & O_APPEND)
        change.start = change.before.st_size;
    else if (change.mappings && start == AT_POSITION)
        change.start = lseek(fd, 0, SEEK_CUR);
    return change;
}

struct file_change begin_truncation(struct mappings *mappings, const char *path) {
    struct file_change change = {0};
    change.mappings = lock_if_mapped(mappings, -1, path, &change.before);
    return change;
}

void end_change(const struct file_change *change, int64_t count) {
    struct mappings *mappings = change->mappings;
    if (!mappings)
        return;
    for (struct file_copy *copy = mappings->first; copy; copy = copy->next) {
        struct stat after;
        if (!is_copy_of(copy, &change->before) || fstat(copy->file->fd, &after) < 0)
            continue;
        uint64_t old = (uint64_t)change->before.st_size, new = (uint64_t)after.st_size;
        overwrite_copy(mappings, copy,
                       old < new ? span_from(copy->offset, old, new - old)
                                 : span_from(copy->offset, new, old - new));
        if (count > 0)
            overwrite_copy(mappings, copy,
                           span_from(copy->offset, (uint64_t)change->start, (uint64_t)count));
    }
    unlock_mappings(mappings);
}

// ---- Other calls ----

// Commands and record locks are how a program takes turns with other processes.
static bool takes_turns(uint32_t opcode) {
    return opcode == OPCODE_LOCK || (opcode >= OPCODE_RUN_COMMAND && opcode <= OPCODE_SIGNAL_CHILD);
}

bool call_needs_stores(const struct mappings *mappings, const struct file_copy *copy,
                       uint32_t opcode, int32_t descriptor) {
    if (!opcode_meets_mappings((uint16_t)opcode) || takes_turns(opcode) || are_small(mappings))
        return true;
    struct open_file *file =
        file_table_find(files_of_process(mappings->server, mappings->instance), descriptor);
    struct stat status;
    bool is_same = file && fstat(file->fd, &status) == 0 && is_copy_of(copy, &status);
    open_file_release(file);
    return is_same;
}

static bool has_credit(struct mappings *mappings) {
    uint64_t now = steady_nanoseconds();
    mappings->credit += (int64_t)((now - mappings->credited_at) / CREDIT_DIVISOR);
    mappings->credit = mappings->credit < MOST_CREDIT ? mappings->credit : MOST_CREDIT;
    mappings->credited_at = now;
    return mappings->credit > 0 || are_small(mappings);
}

enum exchange { TAKE_STORES = 1, GIVE_CHANGES = 2, AT_ANY_COST = 4 };

static void exchange(struct mappings *mappings, unsigned steps) {
    lock_mappings(mappings);
    bool is_due = has_credit(mappings) || steps & AT_ANY_COST;
    if (steps & GIVE_CHANGES)
        mappings->is_behind = mappings->is_stopped = false;
    for (struct file_copy *copy = mappings->first; copy; copy = copy->next) {
        if (steps & TAKE_STORES && is_due)
            take_stores(mappings, copy, WHOLE_COPY);
        if (steps & GIVE_CHANGES && (is_due || copy->behind_since))
            give_changes(mappings, copy, WHOLE_COPY);
        else if (steps & GIVE_CHANGES)
            copy->was_passed_over = true;
    }
    if (is_due && !(steps & AT_ANY_COST) && !are_small(mappings))
        mappings->credit -= (int64_t)(steady_nanoseconds() - mappings->credited_at);
    unlock_mappings(mappings);
}

void write_back_all(struct mappings *mappings) {
    if (mappings)
        exchange(mappings, TAKE_STORES | AT_ANY_COST);
}

void service_before_output(lanec_server *server) {
    struct mappings *mappings = mappings_of(server, NULL);
    if (mappings)
        exchange(mappings, TAKE_STORES);
}

bool service_before_call(struct service_call *call, uint16_t opcode) {
    struct mappings *mappings = opcode_meets_mappings(opcode) ? mappings_of_caller(call) : NULL;
    if (!mappings)
        return true;
    if (!are_small(mappings) && !call->may_block)
        return false;
    if (takes_turns(opcode)) // What the turn brings is then known not to have come earlier.
        exchange(mappings, TAKE_STORES | GIVE_CHANGES | AT_ANY_COST);
    else if (opcode != OPCODE_READ && opcode != OPCODE_SEEK)
        exchange(mappings, TAKE_STORES);
    return true;
}

void service_after_call(struct service_call *call, uint16_t opcode) {
    struct mappings *mappings = mappings_of_caller(call);
    if (mappings &&
        (opcode_meets_mappings(opcode) || (mappings->is_behind && call->state != mappings)))
        exchange(mappings, takes_turns(opcode) ? GIVE_CHANGES | AT_ANY_COST : GIVE_CHANGES);
}

// ---- With no call ----

static void watch_copy(struct mappings *mappings, struct file_copy *copy) {
    take_stores(mappings, copy, WHOLE_COPY);
    look_for_changes(mappings, copy);
    if (!copy->behind_since ||
        steady_nanoseconds() - copy->behind_since < (uint64_t)PATIENCE_SECONDS * SECOND)
        return;
    if (server_has_waiting_calls(mappings->server))
        give_overdue_changes(mappings, copy);
    else
        fail_copy(mappings, copy,
                  "another process changed the file, which the program sees only after a call such "
                  "as msync or sleep, and it has made none for 5 seconds");
}

static void *watch(void *argument) {
    struct mappings *mappings = argument;
    lock_mappings(mappings);
    while (!mappings->is_closing) {
        uint64_t started = steady_nanoseconds();
        for (struct file_copy *copy = mappings->first; copy && !mappings->is_stopped;
             copy = copy->next)
            watch_copy(mappings, copy);
        struct timespec deadline = deadline_in(
            SHORTEST_WATCH_PAUSE + WATCH_PAUSE_FACTOR * (steady_nanoseconds() - started));
        pthread_cond_clockwait(&mappings->closing, &mappings->mutex, CLOCK_MONOTONIC, &deadline);
    }
    unlock_mappings(mappings);
    return NULL;
}

bool start_watcher(struct mappings *mappings) {
    if (!mappings->has_watcher && !mappings->instance)
        mappings->has_watcher = start_quiet_thread(&mappings->watcher, watch, mappings);
    return mappings->has_watcher || mappings->instance;
}

static void settle(struct mappings *mappings) {
    lock_mappings(mappings);
    mappings->is_stopped = true;
    for (struct file_copy *copy = mappings->first; copy; copy = copy->next) {
        take_stores(mappings, copy, WHOLE_COPY);
        if (copy->was_passed_over)
            look_for_changes(mappings, copy);
        if (copy->is_writable && copy->is_carried && !copy->was_carried_out)
            fail_copy(mappings, copy,
                      "the latest stores may be lost, as there is no copy engine to fetch them");
    }
    unlock_mappings(mappings);
}

void service_end_of_run(lanec_server *server) {
    struct mappings *mappings = mappings_of(server, NULL);
    if (mappings)
        settle(mappings);
}

const char *settle_instance_mappings(struct mappings *mappings) {
    settle(mappings);
    return mappings->loss;
}
