// The statement of WITH_LOCK and WITH_RING, which the lanes of a warp run in turns.
#ifndef LIBC_INTERNAL_TURN_H
#define LIBC_INTERNAL_TURN_H

// A lane that jumped out would leave the others waiting for it. The compiler refuses any jump out
// of a deferred statement, and this one is the last of its block, so it runs at once.
#ifdef __STDC_DEFER_TS25755__
#define WITHOUT_JUMPS_OUT _Defer
#else
#define WITHOUT_JUMPS_OUT
#endif

// Not an `if`, which would take a following `else`.
#define IN_TURN(has_turn)                                                                          \
    for (bool is_due_ = (has_turn); is_due_; is_due_ = false)                                      \
    WITHOUT_JUMPS_OUT

#endif
