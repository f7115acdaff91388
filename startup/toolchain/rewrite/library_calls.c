// A call by pointer makes drivers give up counting the stack. Where libc calls its own functions
// that way, the call becomes a choice among those of its type whose address is taken.
#include "startup/toolchain/rewrite/library.h"
#include "startup/toolchain/rewrite/rewrites.h"

static void make_direct(LLVMValueRef call, struct values candidates) {
    LLVMValueRef pointer = LLVMGetCalledValue(call);
    LLVMBasicBlockRef test = split_before(call), rest = LLVMGetInstructionParent(call);
    LLVMValueRef result =
        LLVMGetFirstUse(call) ? LLVMBuildPhi(build_before(call), LLVMTypeOf(call), "") : NULL;
    for (size_t i = 0; i < candidates.count; i++) {
        LLVMValueRef callee = candidates.items[i];
        if (LLVMGlobalGetValueType(callee) != LLVMGetCalledFunctionType(call))
            continue;
        LLVMBasicBlockRef chosen = add_block_before(rest), next = add_block_before(rest);
        LLVMBuilderRef builder = build_at_end(test);
        LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntEQ, pointer, callee, ""), chosen,
                        next);
        LLVMValueRef direct = LLVMInstructionClone(call);
        LLVMSetOperand(direct, (unsigned)LLVMGetNumOperands(direct) - 1, callee);
        LLVMInsertIntoBuilder(build_at_end(chosen), direct);
        LLVMBuildBr(build_at_end(chosen), rest);
        if (result)
            LLVMAddIncoming(result, &direct, &chosen, 1);
        test = next;
    }
    // Reached only through a damaged pointer, or a source that lacks CALLS_THE_PROGRAM.
    LLVMBuilderRef builder = build_at_end(test);
    build_named_call(builder, "llvm.trap", void_type(), NULL, 0);
    LLVMBuildBr(builder, rest);
    if (result)
        LLVMAddIncoming(result, &(LLVMValueRef){LLVMConstNull(LLVMTypeOf(call))}, &test, 1);
    replace_instruction(call, result);
}

void make_library_calls_direct(LLVMModuleRef program) {
    struct values functions = definitions_of(program), candidates = {0};
    for (size_t i = 0; i < functions.count; i++)
        if (is_library_function(functions.items[i]) && is_address_taken(functions.items[i]))
            add_value(&candidates, functions.items[i]);
    struct values calls = instructions_in(program, LLVMCall);
    for (size_t i = 0; i < calls.count; i++)
        if (stays_in_library(calls.items[i]))
            make_direct(calls.items[i], candidates);
}
