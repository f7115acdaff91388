// What signals ask of the rest of libc. In a mask, bit n is signal n.
#ifndef LIBC_SIGNAL_SIGNALS_H
#define LIBC_SIGNAL_SIGNALS_H

#include "libc/internal/link_step/signals.h"

// The calling thread's blocked signals. The second delivers what it unblocks.
OPTIONAL uint32_t __lanec_signal_mask(void);
OPTIONAL void __lanec_set_signal_mask(uint32_t mask);

// The most that has run on this thread since it last asked.
OPTIONAL enum interruption __lanec_take_interruption(void);

// Around what may run a handler while the stream is locked. Returns the one noted before, or NULL.
struct __lanec_stream;
OPTIONAL struct __lanec_stream *__lanec_note_locked_stream(struct __lanec_stream *stream);
// Around the same under any other lock: no handler runs on this thread meanwhile.
OPTIONAL void __lanec_hold_off_signals(bool holds_off);

__attribute__((always_inline)) static inline void hold_off_signals(bool holds_off) {
    if (__lanec_hold_off_signals)
        __lanec_hold_off_signals(holds_off);
}

// From now on a signal that ends the run does so on the device, by way of its endings.
void __lanec_watch_ending_signals(void);

// kill of another process, in a program with posix_spawn. Returns 0 or a negative errno.
OPTIONAL int64_t __lanec_signal_child(int32_t receiver, int number);

// Where pthread_kill leaves signals for the calling thread, or NULL.
OPTIONAL uint32_t *__lanec_own_signal_box(void);

#endif
