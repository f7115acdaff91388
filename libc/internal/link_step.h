// The contract between the link step and libc: every symbol that one names and the other defines.
// The link step takes its names from here, and libc its prototypes.
#ifndef LIBC_INTERNAL_LINK_STEP_H
#define LIBC_INTERNAL_LINK_STEP_H

#include <lanec/image.h>
#include <stddef.h>

// The name of a function or variable below, as a string. A name that is not there fails to compile.
#define SHARED_NAME(symbol) (&#symbol[0 * sizeof(&(symbol) == NULL)])

// The kernels around main, in the order of their launch. The first gets the stores that complete
// initialisers, and the grid's first thread keeps its thread-locals from each to the next.
#define BEGIN_KERNEL "_begin"
#define MAIN_KERNEL "_start"
#define END_KERNEL "_end"

// Variables that stay visible, for the server.
#define SERVER_VARIABLES "lanec_protocol_version", "lanec_heap_layout", "lanec_client"

// Long copies and fills, math intrinsics and frem become calls of the C functions of their names.
// These two, and the same with f for floats, stand in for intrinsics that C has no function for.
double __lanec_fraction(double value);
double __lanec_powi(double base, int exponent);

// Where -ffast-math allows it, a float intrinsic becomes the function of this prefix instead.
#define APPROXIMATE_PREFIX "__lanec_approximate_"
#define APPROXIMATED_FUNCTIONS                                                                     \
    "cos", "exp", "exp10", "exp2", "log", "log10", "log2", "pow", "sin", "tan"

// Emptied in a program that passes no floating-point value to a variadic function.
#define FLOAT_FORMATTER "__lanec_format_float"

// An image in which this function survives uses the heap. It must never be inlined.
uint32_t __lanec_request_span(uint32_t pages, uint32_t least_pages, uint32_t alignment,
                              uint32_t resized);

// A source of libc that calls a pointer which the program gave it says so with this macro. Every
// other call by pointer in libc becomes a choice among libc's own functions, and traps on any
// other.
extern const char __lanec_calls_the_program;
#define CALLS_THE_PROGRAM __attribute__((weak)) const char __lanec_calls_the_program = 1

// Runs an atomic access that no instruction can do, under the lock of all such objects.
void __lanec_run_atomically(void (*access)(void *), void *operands);

// A driver of musttail calls offers its record to the function that it is about to call. That
// function takes it on entry, and gets NULL if it was called in another way.
void __lanec_offer_record(const void *callee, void *record);
void *__lanec_take_record(const void *function);

// The link step defines these, in calling order and ending in NULL.
extern void (*const __lanec_constructors[])(int, char **, char **);
extern void (*const __lanec_destructors[])(void);

// longjmp only notes where to go. The link step replaces each call of setjmp by a mark, and makes
// each caller that a jump may pass through test for one.
struct __jmp_buf_tag;
int __lanec_setjmp(struct __jmp_buf_tag *buffer);
void __lanec_longjmp(const struct __jmp_buf_tag *buffer, int value);
void __lanec_jump_mark(struct __jmp_buf_tag *buffer, void *frame, int site);
// What setjmp is to return, or zero if no jump is under way.
int __lanec_jump_value(void);
// Which of the frame's calls of setjmp the jump is to, or zero if it is to another frame.
int __lanec_jump_site(const void *frame);
// Ends the jump, and returns its value.
int __lanec_jump_land(void);
// Called when a jump reaches a kernel.
void __lanec_jump_lost(void);

#endif
