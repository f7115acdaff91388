// Whether the thread is leaving frames for a C++ exception: see
// startup/toolchain/language/exceptions.c. Every object with a landing pad needs this file.
#include "libc/cxx/abi/exception.h"

const char __lanec_terminates = 0, __lanec_only_tidies = 0;

// An unwinder would call these. The link step does their work.
void __gxx_personality_v0(void), __gcc_personality_v0(void);
void __gxx_personality_v0(void) {}
void __gcc_personality_v0(void) {}

static _Thread_local uintptr_t state;
static _Thread_local void (*end_thread)(void) LIBC_OWN;

__attribute__((always_inline, pure)) uintptr_t __lanec_throw_state(void) {
    return state;
}

__attribute__((always_inline)) void __lanec_set_throw_state(uintptr_t next) {
    state = next;
}

// No other program's throws are to look like a longjmp.
OPTIONAL void __lanec_end_unwound_thread(void);

void __lanec_end_unwound_thread(void) {
    end_thread();
}

// The link step looks for its calls.
__attribute__((noinline)) void __lanec_throw_on(uintptr_t flight) {
    if (state != THROW_IS_FATAL)
        state = flight;
    else if (__lanec_end_unwound_thread && flight == THREAD_IS_ENDING)
        __lanec_end_unwound_thread();
    else if (__lanec_end_flight)
        __lanec_end_flight(flight);
}

void __lanec_unwind_thread(void (*end)(void)) {
    BRING_IN(__lanec_end_unwound_thread);
    end_thread = end;
    __lanec_throw_on(THREAD_IS_ENDING);
}
