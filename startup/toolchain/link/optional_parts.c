// Makes each OPTIONAL function of libc null, unless the program can reach a BRING_IN of it.
#include "startup/toolchain/ir/library.h"
#include "startup/toolchain/link/link.h"

static bool brings_in(LLVMValueRef user) {
    return LLVMIsACallInst(user) &&
           after_prefix(name_of(LLVMGetCalledValue(user)), SHARED_NAME(__lanec_bring_in));
}

struct values bringers_of(LLVMValueRef function) {
    struct values bringers = {0}, users = users_of(function);
    for (size_t i = 0; i < users.count; i++)
        if (brings_in(users.items[i]))
            add_value(&bringers, users.items[i]);
    return bringers;
}

void choose_optional_parts(LLVMModuleRef program) {
    LLVMValueRef marker = LLVMGetNamedFunction(program, SHARED_NAME(__lanec_bring_in));
    struct values calls = marker ? calls_to(marker) : (struct values){0}, unused = {0};
    for (size_t i = 0; i < calls.count; i++)
        if (!way_to(LLVMGetOperand(calls.items[i], 0)).count)
            add_value(&unused, LLVMGetOperand(calls.items[i], 0));
    for (size_t i = 0; i < calls.count; i++)
        LLVMInstructionEraseFromParent(calls.items[i]);
    // The passes that follow are not to see what only runs if such a function is there.
    struct value_set callers = {0};
    struct values to_fold = {0};
    for (size_t i = 0; i < unused.count; i++) {
        struct values users = users_of(unused.items[i]);
        for (size_t j = 0; j < users.count; j++)
            if (LLVMIsAInstruction(users.items[j]) &&
                set_add(&callers, function_of(users.items[j])))
                add_value(&to_fold, function_of(users.items[j]));
        LLVMReplaceAllUsesWith(unused.items[i], LLVMConstNull(LLVMTypeOf(unused.items[i])));
    }
    // And they would take a call of null for one that can lead anywhere.
    calls = instructions_in(program, LLVMCall);
    for (size_t i = 0; i < calls.count; i++)
        if (LLVMIsNull(LLVMGetCalledValue(calls.items[i])) &&
            is_library_function(function_of(calls.items[i])) &&
            set_add(&callers, function_of(calls.items[i])))
            add_value(&to_fold, function_of(calls.items[i]));
    for (size_t i = 0; i < to_fold.count; i++)
        fold_constants(to_fold.items[i]);
}
