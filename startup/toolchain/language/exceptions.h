// What a function does about C++ exceptions.
#ifndef STARTUP_TOOLCHAIN_LANGUAGE_EXCEPTIONS_H
#define STARTUP_TOOLCHAIN_LANGUAGE_EXCEPTIONS_H

#include "startup/toolchain/ir/ir.h"

// Any other call loses its landing pad, and costs nothing.
struct throw_plan {
    LLVMValueRef function;
    bool may_run_in_try;
    bool outlasts_throws;    // as most of libc does; its tests are only for the end of a thread
    struct values tested;    // calls that an exception may leave, from first to last
    struct values awaited;   // those of them that a handler of this function's covers
    struct values forbidden; // calls in which a throw is to end the run, even within a try block
    struct values set_jumps; // a longjmp to one may come from within a try block
};

enum clause_kind { CATCHES_TYPE, CATCHES_ALL, ONLY_TIDIES, TERMINATES, IS_SPECIFICATION };
enum clause_kind kind_of_clause(LLVMValueRef clause);

// `types` numbers those of all the program's handlers.
void lower_exceptions(struct throw_plan plan, struct values *types);

// These are in leave_frames.cpp.
// The first step after the call has returned as usual.
LLVMValueRef step_after(LLVMValueRef call);
// Adds the tests, and makes every invoke a call.
void leave_frames_by_throw(const struct throw_plan *plan);

#endif
