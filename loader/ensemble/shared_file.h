// A file that ranks on several hosts use. Its first byte is locked for each access, because only
// that makes a network file system show one host what another has written.
#ifndef LOADER_ENSEMBLE_SHARED_FILE_H
#define LOADER_ENSEMBLE_SHARED_FILE_H

#include "loader/ensemble/messages.h"

// From here on, its bytes are free for showing a presence.
enum { FIRST_PRESENCE = 1 };

// All set errno if they fail. `type` is F_RDLCK, F_WRLCK or F_UNLCK.
bool lock_shared_file(int fd, short type);
bool append_shared(int fd, const void *bytes, size_t size);
// Returns how much it read, which is about a megabyte at most, or -1.
ssize_t read_shared(int fd, struct buffer *buffer);

#endif
