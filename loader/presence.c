#include "loader/presence.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stddef.h>
#include <time.h>

bool show_presence(int fd, off_t place) {
    return fcntl(fd, F_OFD_SETLK,
                 &(struct flock){.l_type = F_RDLCK, .l_start = place, .l_len = 1}) == 0;
}

off_t find_presence(int fd, off_t first, off_t count) {
    struct flock lock = {.l_type = F_WRLCK, .l_start = first, .l_len = count};
    if (fcntl(fd, F_OFD_GETLK, &lock) !=
        0) // a file server's trouble does not show that it has gone
        return errno == ESTALE ? NOBODY : first;
    return lock.l_type == F_UNLCK ? NOBODY : lock.l_start;
}

double steady_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void pause_between_looks(void) {
    poll(NULL, 0, LOOK_MILLISECONDS);
}
