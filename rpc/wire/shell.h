// The services behind system, popen and posix_spawn, and those on the children that they start.
#ifndef RPC_WIRE_SHELL_H
#define RPC_WIRE_SHELL_H

#include "rpc/wire/request.h"

enum {
    // struct run_command_arguments; input: the command, then each NAME=value of its environment,
    // each ending in a null. Returns the shell's wait status or, if it is interrupted,
    // two_numbers(0, the process).
    OPCODE_RUN_COMMAND = 0x500,
    // The same, with a pipe for one stream. Returns two_numbers(its other end, the process).
    OPCODE_START_COMMAND = 0x501,
    OPCODE_AWAIT_COMMAND = 0x502, // struct await_command_arguments; returns the wait status
    // struct spawn_arguments; input: a struct spawn_attributes, its actions, and then texts that
    // end
    // in nulls: the search path, the file, the words and the environment. Returns the process.
    OPCODE_SPAWN = 0x503,
    // struct child_arguments, with waitid's options; output: struct child_report. Returns the
    // process, or 0 if there is nothing to tell yet.
    OPCODE_AWAIT_CHILD = 0x504,
    OPCODE_SIGNAL_CHILD = 0x505, // struct child_arguments, with the signal
    OPCODE_PRIORITY = 0x506,     // struct priority_arguments; returns LEAST_NICE less the niceness
};

struct run_command_arguments {
    uint64_t input_size; // before any cut to fit the window
};

struct start_command_arguments {
    struct run_command_arguments command;
    uint32_t piped_stream; // the command's: 0 or 1
    uint32_t unused;
};

struct await_command_arguments {
    int32_t process;
};

struct spawn_arguments {
    struct run_command_arguments command;
    uint32_t action_count, word_count;
};

// Beside Linux's POSIX_SPAWN_ flags.
enum { SPAWN_SEARCHES = 1 << 16, SPAWN_TELLS_OF_END = 1 << 17 };

// In a mask, bit n is signal n.
struct spawn_attributes {
    uint32_t flags;
    uint32_t blocked, ignored, defaults;
    int32_t group, policy, priority;
};

enum spawn_deed {
    SPAWN_OPEN,
    SPAWN_CLOSE,
    SPAWN_CLOSE_FROM,
    SPAWN_DUP2,
    SPAWN_CHDIR,
    SPAWN_FCHDIR
};

// Each is followed by a path, which may be empty, and a null.
struct __attribute__((packed)) spawn_action {
    uint32_t deed; // enum spawn_deed
    int32_t descriptor, source;
    uint32_t flags, permissions; // the first is an enum file_flags
};

struct child_arguments {
    int32_t process; // as waitpid takes it
    int32_t option;
};

// As in a siginfo_t and a struct rusage.
struct child_report {
    int32_t code, status;
    uint32_t user, unused;
    uint64_t user_microseconds, system_microseconds, most_kilobytes;
};

enum { LEAST_NICE = 20 };

struct priority_arguments {
    int32_t which; // Linux's
    uint32_t who;
    uint32_t sets; // or else only asks
    int32_t niceness;
};

#endif
