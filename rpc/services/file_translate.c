#include "rpc/services/file_translate.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

struct flag {
    uint32_t device;
    int host;
};

static const int access_modes[] = {
    [FILE_READ_ONLY] = O_RDONLY, [FILE_WRITE_ONLY] = O_WRONLY, [FILE_READ_WRITE] = O_RDWR};

static const struct flag open_flags[] = {
    {FILE_CREATE, O_CREAT},        {FILE_EXCLUSIVE, O_EXCL},       {FILE_TRUNCATE, O_TRUNC},
    {FILE_APPEND, O_APPEND},       {FILE_NONBLOCKING, O_NONBLOCK}, {FILE_DATA_SYNC, O_DSYNC},
    {FILE_DIRECTORY, O_DIRECTORY}, {FILE_NO_FOLLOW, O_NOFOLLOW},   {FILE_SYNC, O_SYNC},
};

static const struct flag access_flags[] = {
    {FILE_MAY_RUN, X_OK}, {FILE_MAY_WRITE, W_OK}, {FILE_MAY_READ, R_OK}};

static const mode_t file_types[] = {
    [FILE_TYPE_FIFO] = S_IFIFO,    [FILE_TYPE_CHARACTER] = S_IFCHR, [FILE_TYPE_DIRECTORY] = S_IFDIR,
    [FILE_TYPE_BLOCK] = S_IFBLK,   [FILE_TYPE_REGULAR] = S_IFREG,   [FILE_TYPE_LINK] = S_IFLNK,
    [FILE_TYPE_SOCKET] = S_IFSOCK,
};

static int host_flags(uint64_t device, const struct flag *flags, size_t count) {
    int host = 0;
    for (size_t i = 0; i < count; i++) {
        if (device & flags[i].device)
            host |= flags[i].host;
        device &= ~(uint64_t)flags[i].device;
    }
    return device ? -1 : host;
}

int host_open_flags(uint64_t flags) {
    uint64_t mode = flags & FILE_ACCESS_MODE;
    int others = host_flags(flags - mode, open_flags, COUNT(open_flags));
    return mode < COUNT(access_modes) && others >= 0 ? access_modes[mode] | others : -1;
}

int host_origin(uint32_t origin) {
    static const int origins[] = {
        [FILE_FROM_START] = SEEK_SET, [FILE_FROM_POSITION] = SEEK_CUR, [FILE_FROM_END] = SEEK_END};
    return origin < COUNT(origins) ? origins[origin] : -1;
}

int host_access_mode(uint64_t wanted) {
    return host_flags(wanted, access_flags, COUNT(access_flags));
}

struct owners take_owners(struct service_call *call, int64_t both) {
    struct owners owners = {(uid_t)both, (gid_t)((uint64_t)both >> 32)};
    service_describe(call, ", %d, %d", (int)owners.user, (int)owners.group);
    return owners;
}

uint32_t device_open_flags(int flags) {
    uint32_t device = 0;
    for (uint32_t mode = 0; mode < COUNT(access_modes); mode++)
        if ((flags & O_ACCMODE) == access_modes[mode])
            device = mode;
    for (size_t i = 0; i < COUNT(open_flags); i++)
        if ((flags & open_flags[i].host) == open_flags[i].host)
            device |= open_flags[i].device;
    return device;
}

enum file_type device_file_type(mode_t mode) {
    for (uint32_t type = 0; type < COUNT(file_types); type++)
        if ((mode & S_IFMT) == file_types[type])
            return (enum file_type)type;
    return FILE_TYPE_UNKNOWN;
}

int64_t deliver_bytes(struct service_call *call, const void *bytes, size_t size) {
    if (size > call->output_capacity)
        return -ERANGE;
    memcpy(call->output, bytes, size);
    call->output_size = size;
    return 0;
}

static struct file_time device_time(struct timespec time) {
    return (struct file_time){time.tv_sec, time.tv_nsec};
}

int64_t deliver_status(struct service_call *call, const struct stat *status) {
    struct file_status translated = {
        .device = status->st_dev,
        .inode = status->st_ino,
        .links = status->st_nlink,
        .special_device = status->st_rdev,
        .size = status->st_size,
        .block_size = status->st_blksize,
        .blocks = status->st_blocks,
        .accessed = device_time(status->st_atim),
        .modified = device_time(status->st_mtim),
        .changed = device_time(status->st_ctim),
        .type = device_file_type(status->st_mode),
        .permissions = host_permissions(status->st_mode),
        .user = status->st_uid,
        .group = status->st_gid,
    };
    return deliver_bytes(call, &translated, sizeof translated);
}
