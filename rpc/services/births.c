#include "rpc/services/births.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

// One for all servers, as they share the host's descriptors. Nothing is taken inside it.
static pthread_rwlock_t turns = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

static struct timespec in_a_second(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    time.tv_sec++;
    return time;
}

bool hold_back_closes(void) {
    struct timespec limit = in_a_second();
    return pthread_rwlock_timedwrlock(&turns, &limit) == 0;
}

void let_closes_go(void) {
    pthread_rwlock_unlock(&turns);
}

int close_between_births(int fd) {
    struct timespec limit = in_a_second();
    bool has_turn = pthread_rwlock_timedrdlock(&turns, &limit) == 0;
    // Linux has closed the descriptor even if it reports EINTR.
    int result = close(fd) == 0 || errno == EINTR ? 0 : -errno;
    if (has_turn)
        pthread_rwlock_unlock(&turns);
    return result;
}
