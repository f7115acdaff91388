// C++ exceptions. startup/toolchain/link/throw_paths.c says which calls they can leave, and
// startup/toolchain/language/exceptions.c what those become.
#ifndef LIBC_INTERNAL_LINK_STEP_EXCEPTIONS_H
#define LIBC_INTERNAL_LINK_STEP_EXCEPTIONS_H

#include "libc/internal/link_step/parts.h"

// Whether anything can stop an exception, or look at one. If not, a throw only ends the run.
extern const bool __lanec_catches;

// A thread's state is one of the first two, which say whether a try block is in force, until it
// leaves frames. Then it is a flight: the third for pthread_exit, or a larger number for a throw.
enum { THROW_IS_FATAL, THROW_IS_AWAITED, THREAD_IS_ENDING };
OPTIONAL uintptr_t __lanec_throw_state(void);
void __lanec_set_throw_state(uintptr_t state);

// Every throw comes to this, and so does a frame that passes one on. If it is awaited, this makes
// the flight the state, and returns.
void __lanec_throw_on(uintptr_t flight);
// The same for pthread_exit. Every destructor awaits that, and the last is followed by `end`.
OPTIONAL void __lanec_unwind_thread(void (*end)(void));

// A landing pad asks these. A type is a std::type_info, and a list of them ends with NULL.
bool __lanec_is_caught_as(uintptr_t flight, const void *type);
bool __lanec_breaks_specification(uintptr_t flight, const void *const *types);

// clang gives noexcept and libc++'s `catch (...) { tidy(); throw; }` the clause of a handler of
// everything. Neither is a reason to leave frames, so the plugin puts these in its place.
extern const char __lanec_terminates, __lanec_only_tidies;

// What libc calls of the program's is noexcept, except in a source that says one of these. With the
// first, its functions return at once. With the second they go on, and must ask is_throwing. libc's
// other callers of either run to their ends, and so release their locks.
extern const char __lanec_left_by_exceptions, __lanec_tidies_after_exceptions;
#define LEFT_BY_EXCEPTIONS __attribute__((weak)) const char __lanec_left_by_exceptions = 1
#define TIDIES_AFTER_EXCEPTIONS __attribute__((weak)) const char __lanec_tidies_after_exceptions = 1

// Then the program must not be called again.
static inline bool is_throwing(void) {
    return __lanec_catches && __lanec_throw_state() > THROW_IS_AWAITED;
}

#endif
