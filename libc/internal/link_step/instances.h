// What makes each instance of an ensemble a process.
#ifndef LIBC_INTERNAL_LINK_STEP_INSTANCES_H
#define LIBC_INTERNAL_LINK_STEP_INSTANCES_H

#include <stdbool.h>
#include <stdint.h>

// In an ensemble, a function with this prefix takes the place of libc's function without it. So no
// other program has a test for the mode. A source that says CALLS_THE_ORIGINALS keeps libc's own.
#define STAND_IN_PREFIX "__lanec_for_instances_"
#define STAND_IN(result, name, ...)                                                                \
    __typeof__(name) __lanec_for_instances_##name;                                                 \
    result __lanec_for_instances_##name(__VA_ARGS__)
extern const char __lanec_calls_the_originals;
#define CALLS_THE_ORIGINALS __attribute__((weak)) const char __lanec_calls_the_originals = 1

// Each instance has its own copy of every writable variable, unless that is exported or says this.
#define DEVICE_VARIABLE_PREFIX "__lanec_device_"
#define ONE_FOR_THE_DEVICE(name) __asm__(DEVICE_VARIABLE_PREFIX #name)

// Those copies lie in two blocks. The one on the lane's private stack has the small variables,
// since a GPU interleaves that memory, and the other is in device memory.
enum { VARIABLES_STEP = 16 };
struct variables_block {
    const void *values;                   // of its start; zeros follow
    uint64_t values_end, zeros_end, size; // in bytes, and whole steps
};

// The link step defines the rest.
extern const struct variables_block __lanec_private_block, __lanec_block_in_memory;
extern const bool __lanec_program_sees_environment; // other than through functions
extern const bool __lanec_program_awaits_record_locks;
void *__lanec_private_variables(void);
// A block in memory for an image that runs as an ordinary program.
void *__lanec_lone_variables(void);
// Once both blocks have their values. It stores the pointers that those lack.
void __lanec_adopt_variables(void *block_in_memory);
// The outermost function of an instance, beyond which no longjmp can lead.
void __lanec_run_instance(uint64_t ticket, int argc, char **argv, char **envp);
// Every function returns at once, up to the kernel.
_Noreturn void __lanec_leave_instance(void);

#endif
