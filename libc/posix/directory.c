#include "libc/posix/file_calls.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(DT_FIFO == FILE_TYPE_FIFO && DT_CHR == FILE_TYPE_CHARACTER &&
                   DT_DIR == FILE_TYPE_DIRECTORY && DT_BLK == FILE_TYPE_BLOCK &&
                   DT_REG == FILE_TYPE_REGULAR && DT_LNK == FILE_TYPE_LINK &&
                   DT_SOCK == FILE_TYPE_SOCKET,
               "types travel as they are");

struct __lanec_directory {
    int descriptor;
    uint32_t next, end; // the entries not yet returned
    struct dirent current;
    _Alignas(struct file_entry) char entries[3584];
};

DIR *opendir(const char *path) {
    DIR *directory = malloc(sizeof *directory);
    if (!directory)
        return NULL;
    int64_t descriptor = __lanec_open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (descriptor < 0) {
        free(directory);
        errno = (int)-descriptor;
        return NULL;
    }
    directory->descriptor = (int)descriptor;
    directory->next = directory->end = 0;
    return directory;
}

DIR *fdopendir(int descriptor) {
    struct file_status status;
    int64_t result = __lanec_descriptor_query(OPCODE_FSTAT, descriptor, &status, sizeof status);
    if (result_or_errno(result >= 0 && status.type != FILE_TYPE_DIRECTORY ? -ENOTDIR : result) < 0)
        return NULL;
    DIR *directory = malloc(sizeof *directory);
    if (directory) {
        directory->descriptor = descriptor;
        directory->next = directory->end = 0;
    }
    return directory;
}

__attribute__((noinline)) struct dirent *readdir(DIR *directory) {
    if (directory->next == directory->end) {
        int64_t size = __lanec_descriptor_query(OPCODE_READ_DIRECTORY, directory->descriptor,
                                                directory->entries, sizeof directory->entries);
        if (result_or_errno(size) <= 0)
            return NULL;
        directory->next = 0;
        directory->end = (uint32_t)size;
    }
    const struct file_entry *entry = (const void *)(directory->entries + directory->next);
    directory->next += file_entry_size(entry->name_size);
    directory->current.d_ino = entry->inode;
    directory->current.d_type = entry->type;
    memcpy(directory->current.d_name, entry->name, entry->name_size + 1u);
    return &directory->current;
}

void rewinddir(DIR *directory) {
    __lanec_seek(directory->descriptor, 0, SEEK_SET);
    directory->next = directory->end = 0;
}

int dirfd(DIR *directory) {
    return directory->descriptor;
}

int closedir(DIR *directory) {
    int64_t result = __lanec_descriptor_call(OPCODE_CLOSE, directory->descriptor, 0);
    free(directory);
    return int_or_errno(result);
}
