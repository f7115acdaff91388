// A process shows others that it is there by a lock on one byte of a file. The lock lasts until the
// descriptor is closed in the process and in its children, however they end.
#ifndef LOADER_PRESENCE_H
#define LOADER_PRESENCE_H

#include <stdbool.h>
#include <sys/types.h>

// The file must be open for reading. Sets errno if it fails.
bool show_presence(int fd, off_t place);

enum { NOBODY = -1 };
// One of those places that another process holds, or NOBODY.
off_t find_presence(int fd, off_t first, off_t count);

static inline bool is_present(int fd, off_t place) {
    return find_presence(fd, place, 1) != NOBODY;
}

// For those who wait for another: a clock that is never set, and a pause between two looks.
enum { LOOK_MILLISECONDS = 20 };
double steady_seconds(void);
void pause_between_looks(void);

#endif
