// select and pselect, by way of poll.
#include "libc/signal/state.h"
#include "libc/time/clocks.h"

#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/select.h>
#include <time.h>

enum { SETS = 3, FEW = 8, MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND };

static const short asked[SETS] = {POLLIN, POLLOUT, POLLPRI};
static const short answers[SETS] = {POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI};

// Only counts them if `entries` is NULL.
static nfds_t list_entries(int end, fd_set *const sets[SETS], struct pollfd *entries) {
    nfds_t count = 0;
    for (int fd = 0; fd < end; fd++) {
        int events = 0;
        for (int i = 0; i < SETS; i++)
            events |= sets[i] && FD_ISSET(fd, sets[i]) ? asked[i] : 0;
        if (events && entries)
            entries[count] = (struct pollfd){.fd = fd, .events = (short)events};
        count += events != 0;
    }
    return count;
}

static bool is_ready(struct pollfd entry, int set) {
    return entry.events & asked[set] && entry.revents & answers[set];
}

// poll also tells of a hang-up that no set asks about. Such an entry is not polled again.
static int count_ready(struct pollfd *entries, nfds_t count) {
    int ready = 0;
    for (struct pollfd *entry = entries; entry < entries + count; entry++) {
        if (entry->revents & POLLNVAL)
            return (int)result_or_errno(-EBADF);
        int before = ready;
        for (int i = 0; i < SETS; i++)
            ready += is_ready(*entry, i);
        if (entry->revents && ready == before)
            entry->fd = ~entry->fd;
    }
    return ready;
}

static int64_t time_until(int64_t deadline) {
    return deadline ? __builtin_elementwise_max(deadline - ask_clock(STEADY_CLOCK), (int64_t)0) : 0;
}

static int await_entries(struct pollfd *entries, nfds_t count, int64_t deadline) {
    if (!count) {
        struct sleep_arguments arguments = {deadline};
        return (int)result_or_errno(INTERRUPTIBLE_CALL(OPCODE_SLEEP_UNTIL, arguments, NULL));
    }
    for (;;) {
        int64_t left = deadline == INT64_MAX
                           ? INT_MAX
                           : (time_until(deadline) - 1 + MILLISECOND) / MILLISECOND;
        int found = poll(entries, count, left < INT_MAX ? (int)left : INT_MAX);
        int ready = found > 0 ? count_ready(entries, count) : found;
        if (ready || (!found && left < INT_MAX))
            return ready;
    }
}

// A deadline of 0 has passed, and costs no look at the clock.
__attribute__((noinline)) static int select_until(int end, fd_set *const sets[SETS],
                                                  int64_t deadline) {
    if (end < 0 || deadline < 0)
        return (int)result_or_errno(-EINVAL);
    end = end < FD_SETSIZE ? end : FD_SETSIZE;
    nfds_t count = list_entries(end, sets, NULL);
    struct pollfd few[FEW], *entries = count <= FEW ? few : malloc(count * sizeof *entries);
    if (!entries)
        return -1;
    list_entries(end, sets, entries);
    int ready = await_entries(entries, count, deadline);
    for (nfds_t n = 0; ready >= 0 && n < count; n++)
        for (int i = 0; i < SETS; i++)
            if (sets[i] && !is_ready(entries[n], i))
                FD_CLR(entries[n].fd < 0 ? ~entries[n].fd : entries[n].fd, sets[i]);
    if (entries != few)
        free(entries);
    return ready;
}

static int64_t deadline_after(const struct timespec *length) {
    return length->tv_sec || length->tv_nsec ? __lanec_deadline_after(length) : 0;
}

// As on Linux, it leaves in `length` the time that it did not use.
int select(int end, fd_set *restrict readable, fd_set *restrict writable, fd_set *restrict urgent,
           struct timeval *restrict length) {
    enum { PER_SECOND = 1000000 };
    fd_set *const sets[] = {readable, writable, urgent};
    if (!length)
        return select_until(end, sets, INT64_MAX);
    int64_t deadline = deadline_after(&(struct timespec){
        __builtin_elementwise_add_sat(length->tv_sec, length->tv_usec / PER_SECOND),
        length->tv_usec % PER_SECOND * MICROSECOND});
    int ready = select_until(end, sets, deadline);
    if (deadline > 0)
        *length = timeval_of(ready ? (uint64_t)time_until(deadline) / MICROSECOND : 0);
    return ready;
}

// No handler can run between the change of mask and the wait, since neither polls there.
int pselect(int end, fd_set *restrict readable, fd_set *restrict writable, fd_set *restrict urgent,
            const struct timespec *restrict length, const sigset_t *restrict mask) {
    fd_set *const sets[] = {readable, writable, urgent};
    int64_t deadline = length ? deadline_after(length) : INT64_MAX;
    if (!mask)
        return select_until(end, sets, deadline);
    bring_in_polling();
    sigset_t before;
    __lanec_take_interruption();
    pthread_sigmask(SIG_SETMASK, mask, &before);
    int ready = __lanec_take_interruption() == NO_HANDLER ? select_until(end, sets, deadline)
                                                          : (int)result_or_errno(-EINTR);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ready;
}
