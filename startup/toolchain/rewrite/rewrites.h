// Rewrites that give ordinary C a form the GPU back ends accept. Each leaves alone a module that
// does not need it. link/passes.c says when each runs, and for which vendor.
#ifndef STARTUP_TOOLCHAIN_REWRITE_REWRITES_H
#define STARTUP_TOOLCHAIN_REWRITE_REWRITES_H

#include "startup/toolchain/rewrite/ir.h"

// On each object, before its symbols are resolved: these may add calls into the libraries.
void lower_memory_intrinsics(LLVMModuleRef object);
void lower_math_intrinsics(LLVMModuleRef object);
void lower_computed_gotos(LLVMModuleRef object);
void lower_cpu_builtins(LLVMModuleRef object);
void lower_empty_assembly(LLVMModuleRef object);
void guard_stack_atomics(LLVMModuleRef object);
void fence_ordered_atomics(LLVMModuleRef object);

// On the whole program, before it is optimised.
void resolve_aliases(LLVMModuleRef program);
void repair_mismatched_calls(LLVMModuleRef program);
void lower_setjmp(LLVMModuleRef program);
void drop_unused_float_formatter(LLVMModuleRef program);

// On the whole program, after it is optimised.
void lower_thread_locals(LLVMModuleRef program);
void lower_dynamic_stack(LLVMModuleRef program);
void keep_repeated_allocas(LLVMModuleRef program);
void wrap_odd_integers(LLVMModuleRef program);
void break_initializer_cycles(LLVMModuleRef program);
void avoid_reserved_names(LLVMModuleRef program);

// On each function, within the AMD back end.
void pin_branch_results(LLVMValueRef function);

// Makes a direct call agree with the definition of the function that it calls.
void repair_call(LLVMValueRef call);
// Builds, before `place`, the value's bits as another type. No value, or a void one, gives zero.
LLVMValueRef convert_bits(LLVMValueRef value, LLVMTypeRef type, LLVMValueRef place);

#endif
