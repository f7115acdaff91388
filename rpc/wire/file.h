// Services on files, folders and descriptors. A descriptor is an index into the server's table.
#ifndef RPC_WIRE_FILE_H
#define RPC_WIRE_FILE_H

#include "rpc/wire/request.h"

// All take a struct file_arguments. A path is input, and ends in a null. If it is relative, it
// starts from the folder that `descriptor` gives, as file_folder() has made it.
enum {
    // These take a descriptor.
    OPCODE_READ = 0x300,  // option: enum file_position; value: offset; output: the bytes
    OPCODE_WRITE = 0x301, // option: enum file_position; value: offset; input: the bytes
    OPCODE_SEEK = 0x302,  // option: enum file_origin; value: offset
    OPCODE_CLOSE = 0x303,
    OPCODE_DUP = 0x304,       // value: the lowest descriptor wanted; option: FILE_INHERITED
    OPCODE_DUP2 = 0x305,      // value: the descriptor to replace; option: FILE_INHERITED
    OPCODE_GET_FLAGS = 0x306, // returns enum file_flags; value: FILE_TELL_OF_WAITING or 0
    OPCODE_SET_FLAGS = 0x307, // value: enum file_flags
    OPCODE_ISATTY = 0x308,
    OPCODE_FSTAT = 0x309,     // output: struct file_status
    OPCODE_FTRUNCATE = 0x30a, // value: length
    OPCODE_FCHMOD = 0x30b,    // value: permissions
    OPCODE_FCHOWN = 0x30c,    // value: file_owners()
    OPCODE_FSYNC = 0x30d,
    OPCODE_LOCK = 0x30e, // struct lock_arguments instead; output of a test: struct file_lock
    OPCODE_TERMINAL_SIZE = 0x30f, // output: struct terminal_size
    OPCODE_READ_DIRECTORY =
        0x310, // output: struct file_entry, one after another; returns their size

    // These take a path.
    OPCODE_OPEN = 0x311,     // option: enum file_flags; value: permissions
    OPCODE_STAT = 0x312,     // output: struct file_status
    OPCODE_LSTAT = 0x313,    // output: struct file_status
    OPCODE_ACCESS = 0x314,   // value: enum file_access; option: enum path_flags
    OPCODE_TRUNCATE = 0x315, // value: length
    OPCODE_CHMOD = 0x316,    // value: permissions; option: enum path_flags
    OPCODE_CHOWN = 0x317,    // value: file_owners(); option: enum path_flags
    OPCODE_MKDIR = 0x318,    // value: permissions
    OPCODE_MKFIFO = 0x319,   // value: permissions
    OPCODE_UNLINK = 0x31a,
    OPCODE_RMDIR = 0x31b,
    OPCODE_REMOVE = 0x31c,
    OPCODE_READLINK = 0x31d, // output: the target, with no null; returns its size
    OPCODE_REALPATH = 0x31e, // output: the absolute path, with its null
    OPCODE_UTIME = 0x31f,    // struct utime_arguments instead

    // These take two paths, and in `value` the folder of the second.
    OPCODE_RENAME = 0x320,
    OPCODE_LINK = 0x321, // option: enum path_flags
    OPCODE_SYMLINK = 0x322,

    OPCODE_RANDOM_NAME = 0x323, // returns 63 unpredictable bits, to name a temporary file

    // A write to stdout or stderr, once the ring is written up to the position in `value`.
    OPCODE_WRITE_IN_PLACE = 0x325,

    OPCODE_CHDIR = 0x326,     // takes a path
    OPCODE_UMASK = 0x327,     // value: the mask; returns the one before
    OPCODE_SET_TIMES = 0x328, // takes a path; struct set_times_arguments instead
    OPCODE_PIPE = 0x329,      // option: enum file_flags; returns two_numbers(reading, writing)
    // option: a count; value: milliseconds, or negative for no limit; input and output: that many
    // of
    // struct file_poll. Returns how many are ready.
    OPCODE_POLL = 0x32a,
    // Takes a descriptor. If `value` is set, `option` is FILE_INHERITED or 0. Returns which it was.
    OPCODE_INHERITANCE = 0x32b,
    // Returns two_numbers(soft, hard) for RLIMIT_NOFILE. If `option` is set, `value` has new ones.
    OPCODE_DESCRIPTOR_LIMITS = 0x32c,
    OPCODE_LIMIT = 0x32d,       // struct limit_arguments instead; output: struct limit
    OPCODE_FILE_SYSTEM = 0x32e, // takes a path; option: enum path_flags; output: struct file_system
    OPCODE_TERMINAL = 0x32f,    // takes a descriptor; option: enum terminal_request
};

enum { WORKING_FOLDER = 0, NO_FOLDER = -1 };

static inline int32_t file_folder(int32_t descriptor) {
    return descriptor < 0 || descriptor == INT32_MAX ? NO_FOLDER : descriptor + 1;
}

// The device's AT_ values.
enum path_flags {
    PATH_NO_FOLLOW = 0x100,
    PATH_AS_EFFECTIVE_USER = 0x200,
    PATH_FOLLOW = 0x400,
    PATH_MAY_BE_EMPTY = 0x1000, // and then names what `descriptor` does
};

struct file_arguments {
    int32_t descriptor;
    uint32_t option;
    int64_t value;
};

struct file_time {
    int64_t seconds, nanoseconds;
};

struct utime_arguments {
    struct file_time accessed, modified;
    uint64_t uses_now;
};

// Nanoseconds may also be Linux's UTIME_NOW or UTIME_OMIT.
struct set_times_arguments {
    int32_t folder;
    uint32_t flags; // enum path_flags
    struct file_time accessed, modified;
};

// The events are Linux's, from POLLIN to POLLWRBAND.
struct file_poll {
    int32_t descriptor;
    int16_t wanted, found;
};

enum file_lock_command { FILE_LOCK_TEST, FILE_LOCK_TRY, FILE_LOCK_WAIT };
enum file_lock_kind { FILE_LOCK_SHARED, FILE_LOCK_EXCLUSIVE, FILE_LOCK_NONE };

struct file_lock {
    uint16_t kind;   // enum file_lock_kind
    uint16_t origin; // enum file_origin
    int32_t holder;  // a process, in the answer to a test
    int64_t start, length;
};

struct lock_arguments {
    struct file_arguments file; // option: enum file_lock_command
    struct file_lock lock;
};

struct terminal_size {
    uint16_t rows, columns, width, height;
};

// The flags, the places of the characters and each `value` are Linux's.
enum terminal_request {
    TERMINAL_GET_MODES, // output: struct terminal_modes
    TERMINAL_SET_MODES, // value: when; input: struct terminal_modes
    TERMINAL_DRAIN,
    TERMINAL_FLOW,    // value: the action
    TERMINAL_DISCARD, // value: the queue
    TERMINAL_BREAK,
    TERMINAL_SESSION,
    TERMINAL_NAME, // output: the path, with its null
};

struct terminal_modes {
    uint32_t input, output, control, local;
    uint8_t discipline, characters[32];
};

struct file_system {
    uint64_t block_size, fragment_size;
    uint64_t blocks, free_blocks, available_blocks;
    uint64_t files, free_files, available_files;
    uint64_t identity, flags, longest_name; // the flags are Linux's
};

// What the program has made of a limit other than that on descriptors. At first both are all ones.
struct limit {
    uint64_t soft, hard;
};

enum { LIMITED_RESOURCES = 10 };

struct limit_arguments {
    uint32_t resource; // Linux's number
    uint32_t sets;     // or else only asks
    struct limit limit;
};

static inline int64_t file_owners(uint32_t user, uint32_t group) {
    return (int64_t)((uint64_t)group << 32 | user);
}

enum { FILE_PATH_LIMIT = 4096 }; // with the null
enum { DESCRIPTOR_LIMIT = 1 << 20 };

enum file_position { FILE_AT_POSITION, FILE_AT_OFFSET };
enum file_origin { FILE_FROM_START, FILE_FROM_POSITION, FILE_FROM_END };
enum file_access { FILE_MAY_RUN = 1, FILE_MAY_WRITE = 2, FILE_MAY_READ = 4 };

// Added to the count of a read that filled its output, if reading on would not wait.
#define FILE_MORE_IS_READY ((int64_t)1 << 32)

// With the first in its value, a call adds the others to its result: for a pipe or the like, and
// for a terminal.
#define FILE_TELL_OF_WAITING (1U << 31)
#define FILE_MAY_WAIT ((int64_t)1 << 32)
#define FILE_IS_TERMINAL ((int64_t)1 << 33)
#define FILE_TRAITS (FILE_MAY_WAIT | FILE_IS_TERMINAL)

// The device's O_ flags. The host's may differ.
enum file_flags {
    FILE_READ_ONLY = 0,
    FILE_WRITE_ONLY = 01,
    FILE_READ_WRITE = 02,
    FILE_ACCESS_MODE = 03,
    FILE_CREATE = 0100,
    FILE_EXCLUSIVE = 0200,
    FILE_TRUNCATE = 01000,
    FILE_APPEND = 02000,
    FILE_NONBLOCKING = 04000,
    FILE_DATA_SYNC = 010000,
    FILE_DIRECTORY = 0200000,
    FILE_NO_FOLLOW = 0400000,
    FILE_INHERITED = 02000000, // by commands: the opposite of O_CLOEXEC
    FILE_SYNC = 04000000,
};

// The device's DT_ values. Shifted, they are its S_IF values.
enum file_type {
    FILE_TYPE_UNKNOWN = 0,
    FILE_TYPE_FIFO = 1,
    FILE_TYPE_CHARACTER = 2,
    FILE_TYPE_DIRECTORY = 4,
    FILE_TYPE_BLOCK = 6,
    FILE_TYPE_REGULAR = 8,
    FILE_TYPE_LINK = 10,
    FILE_TYPE_SOCKET = 12,
};

struct file_status {
    uint64_t device, inode, links, special_device;
    int64_t size, block_size, blocks;
    struct file_time accessed, modified, changed;
    uint32_t type; // enum file_type
    uint32_t permissions, user, group;
};

struct file_entry {
    uint64_t inode;
    uint8_t type;      // enum file_type
    uint8_t name_size; // without the null
    char name[];
};

static inline uint32_t file_entry_size(uint32_t name_size) {
    return ((uint32_t)__builtin_offsetof(struct file_entry, name) + name_size + 1 + 7) & ~7u;
}

#endif
