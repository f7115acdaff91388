// A handler's end destroys the exception through a pointer. That could be any function of one
// parameter, and so would seem to throw, to recurse and to tell threads apart. But only the
// destructors that throws name can be there.
//
//     call %destroy(%object)         call @choose(%destroy, %object)
//                                    choose: if (%destroy == @"~A") call @"~A"(%object) ...
#include "startup/toolchain/ir/definitions.h"
#include "startup/toolchain/link/link.h"

enum { DESTRUCTOR_ARGUMENT = 2 };

// Fails for a value that is not plainly a choice among functions.
static bool add_destructors(LLVMValueRef value, struct value_set *seen, struct values *found) {
    if (LLVMIsNull(value) || !set_add(seen, value))
        return true;
    if (LLVMIsAFunction(value)) {
        add_value(found, value);
        return true;
    }
    bool is_known = LLVMIsAPHINode(value) || LLVMIsASelectInst(value);
    for (int i = LLVMIsASelectInst(value) ? 1 : 0; is_known && i < LLVMGetNumOperands(value); i++)
        is_known = add_destructors(LLVMGetOperand(value, (unsigned)i), seen, found);
    return is_known;
}

static bool find_destructors(LLVMModuleRef program, struct values *found) {
    static const char *const takers[] = {"__cxa_throw", "__cxa_init_primary_exception"};
    struct value_set seen = {0};
    for (size_t i = 0; i < COUNT(takers); i++) {
        LLVMValueRef taker = LLVMGetNamedFunction(program, takers[i]);
        struct values calls = taker ? calls_to(taker) : (struct values){0};
        if (taker && is_address_taken(taker))
            return false;
        for (size_t c = 0; c < calls.count; c++) {
            LLVMValueRef given = LLVMGetOperand(calls.items[c], DESTRUCTOR_ARGUMENT);
            if (!LLVMIsNull(given) && !set_has(&seen, given) &&
                way_to(function_of(calls.items[c])).count && !add_destructors(given, &seen, found))
                return false;
        }
    }
    return true;
}

static LLVMValueRef add_chooser(LLVMModuleRef program, struct values destructors) {
    LLVMTypeRef pointers[] = {pointer_type(GENERIC_SPACE), pointer_type(GENERIC_SPACE)};
    LLVMValueRef chooser = add_internal_function(program, "__lanec_destroy_thrown",
                                                 LLVMFunctionType(void_type(), pointers, 2, false));
    LLVMValueRef object = LLVMGetParam(chooser, 1);
    append_block(chooser);
    for (size_t i = 0; i < destructors.count; i++) {
        LLVMBuilderRef builder = build_case(chooser, destructors.items[i]);
        LLVMBuildCall2(builder, LLVMFunctionType(void_type(), pointers, 1, false),
                       destructors.items[i], &object, 1, "");
        LLVMBuildRetVoid(builder);
    }
    LLVMBuildUnreachable(build_at_end(LLVMGetLastBasicBlock(chooser)));
    return chooser;
}

void name_thrown_destructors(LLVMModuleRef program) {
    LLVMValueRef release = LLVMGetNamedFunction(program, "__cxa_decrement_exception_refcount");
    struct values destructors = {0};
    if (!way_to(release).count || !find_destructors(program, &destructors))
        return;
    LLVMValueRef chooser = add_chooser(program, destructors);
    struct values steps = instructions_of(release);
    for (size_t i = 0; i < steps.count; i++) {
        if (!is_call_by_pointer(steps.items[i]))
            continue;
        LLVMValueRef arguments[] = {LLVMGetCalledValue(steps.items[i]),
                                    LLVMGetOperand(steps.items[i], 0)};
        LLVMBuildCall2(build_before(steps.items[i]), LLVMGlobalGetValueType(chooser), chooser,
                       arguments, COUNT(arguments), "");
        LLVMInstructionEraseFromParent(steps.items[i]);
    }
}
