// A throw leaves frames, and landing pads stop it. The thread's state says whether any handler
// awaits one, so that code outside all try blocks needs neither tests nor cleanups.
//
//                                            %outer = call @__lanec_throw_state()
//                                            call @__lanec_set_throw_state(THROW_IS_AWAITED)
//     invoke @f() to %on unwind %pad         invoke @f() to %on unwind %pad
//   on:                                    on:
//                                            call @__lanec_set_throw_state(%outer)
//   pad:                                   pad:
//     %e = landingpad catch @T               %flight = call @__lanec_throw_state()
//                                            call @__lanec_set_throw_state(%outer)
//                                            %e = {%flight, is_caught_as(%flight, @T) ? 1 : 0}
//     %t = call @llvm.eh.typeid.for(@T)      %t = 1
//     resume %e                              call @__lanec_throw_on(%flight)
#include "startup/toolchain/language/exceptions.h"

#include "libc/internal/link_step.h"

#include <string.h>

enum { FLIGHT_FIELD, SELECTOR_FIELD };
enum { NO_TYPE = 0, BROKEN_SPECIFICATION = -1 };

enum clause_kind kind_of_clause(LLVMValueRef clause) {
    if (LLVMGetTypeKind(LLVMTypeOf(clause)) == LLVMArrayTypeKind)
        return IS_SPECIFICATION;
    const char *name = name_of(base_object(clause));
    return LLVMIsNull(base_object(clause))                       ? CATCHES_ALL
           : strcmp(name, SHARED_NAME(__lanec_only_tidies)) == 0 ? ONLY_TIDIES
           : strcmp(name, SHARED_NAME(__lanec_terminates)) == 0  ? TERMINATES
                                                                 : CATCHES_TYPE;
}

static LLVMValueRef build_state(LLVMBuilderRef builder) {
    return build_named_call(builder, SHARED_NAME(__lanec_throw_state), integer_type(64), NULL, 0);
}

static void build_set_state(LLVMBuilderRef builder, LLVMValueRef state) {
    build_named_call(builder, SHARED_NAME(__lanec_set_throw_state), void_type(), &state, 1);
}

static LLVMValueRef build_throw_on(LLVMBuilderRef builder, LLVMValueRef flight) {
    LLVMValueRef call =
        build_named_call(builder, SHARED_NAME(__lanec_throw_on), void_type(), &flight, 1);
    LLVMBuildUnreachable(builder);
    return call;
}

static void set_state_after(LLVMValueRef call, LLVMValueRef state) {
    LLVMValueRef next = step_after(call);
    if (!LLVMIsAUnreachableInst(next))
        build_set_state(build_before(next), state);
}

// ---- Selectors ----

static LLVMValueRef number_of(LLVMValueRef type, struct values *types) {
    size_t index = 0;
    while (index < types->count && types->items[index] != base_object(type))
        index++;
    if (index == types->count)
        add_value(types, base_object(type));
    return integer(32, index + 1);
}

static LLVMValueRef add_list_of_types(LLVMModuleRef program, LLVMValueRef clause) {
    LLVMTypeRef pointer = pointer_type(GENERIC_SPACE);
    struct values types = {0};
    for (unsigned i = 0; i < LLVMGetArrayLength2(LLVMTypeOf(clause)); i++)
        add_value(&types, LLVMConstPointerCast(LLVMGetAggregateElement(clause, i), pointer));
    add_value(&types, LLVMConstNull(pointer));
    LLVMValueRef array = LLVMConstArray2(pointer, types.items, types.count);
    LLVMValueRef list = LLVMAddGlobalInAddressSpace(program, LLVMTypeOf(array),
                                                    "__lanec_specification", GLOBAL_SPACE);
    LLVMSetInitializer(list, array);
    LLVMSetGlobalConstant(list, true);
    LLVMSetLinkage(list, LLVMInternalLinkage);
    return list;
}

static void add_choice(LLVMValueRef chooser, const char *question, LLVMValueRef subject,
                       LLVMValueRef selector) {
    LLVMBasicBlockRef asking = LLVMGetLastBasicBlock(chooser), yes = append_block(chooser);
    LLVMBuilderRef builder = build_at_end(asking);
    LLVMValueRef arguments[] = {LLVMGetParam(chooser, 0), as_generic(builder, subject)};
    LLVMValueRef holds = build_named_call(builder, question, integer_type(1), arguments, 2);
    LLVMBuildCondBr(builder, holds, yes, append_block(chooser));
    LLVMBuildRet(build_at_end(yes), selector);
}

// A function from a flight to the selector of the first clause that takes it.
static LLVMValueRef add_chooser(LLVMValueRef pad, struct values *types) {
    LLVMTypeRef flight = integer_type(64);
    LLVMValueRef chooser = add_internal_function(module_of(pad), "__lanec_choose_handler",
                                                 LLVMFunctionType(integer_type(32), &flight, 1, 0));
    append_block(chooser);
    for (unsigned i = 0; i < LLVMGetNumClauses(pad); i++) {
        LLVMValueRef clause = LLVMGetClause(pad, i);
        enum clause_kind kind = kind_of_clause(clause);
        if (kind == CATCHES_ALL || kind == ONLY_TIDIES)
            break;
        if (kind == TERMINATES) {
            LLVMBuilderRef builder = build_at_end(LLVMGetLastBasicBlock(chooser));
            build_set_state(builder, integer(64, THROW_IS_FATAL));
            build_throw_on(builder, LLVMGetParam(chooser, 0));
            return chooser;
        }
        if (kind == CATCHES_TYPE)
            add_choice(chooser, SHARED_NAME(__lanec_is_caught_as), clause,
                       number_of(clause, types));
        else
            add_choice(chooser, SHARED_NAME(__lanec_breaks_specification),
                       add_list_of_types(module_of(pad), clause),
                       integer(32, (uint32_t)BROKEN_SPECIFICATION));
    }
    LLVMBuildRet(build_at_end(LLVMGetLastBasicBlock(chooser)), integer(32, NO_TYPE));
    return chooser;
}

// ---- Landing and going on ----

static void give_value(LLVMValueRef pad, LLVMValueRef outer_state, struct values *types) {
    LLVMValueRef chooser = LLVMGetNumClauses(pad) ? add_chooser(pad, types) : NULL;
    LLVMBuilderRef builder = build_before(LLVMGetNextInstruction(pad));
    LLVMValueRef flight = build_state(builder);
    build_set_state(builder, outer_state);
    LLVMValueRef selector =
        chooser ? LLVMBuildCall2(builder, LLVMGlobalGetValueType(chooser), chooser, &flight, 1, "")
                : integer(32, NO_TYPE);
    LLVMValueRef value = LLVMBuildInsertValue(
        builder, LLVMGetPoison(LLVMTypeOf(pad)),
        LLVMBuildIntToPtr(builder, flight, pointer_type(GENERIC_SPACE), ""), FLIGHT_FIELD, "");
    LLVMReplaceAllUsesWith(pad, LLVMBuildInsertValue(builder, value, selector, SELECTOR_FIELD, ""));
}

static LLVMValueRef lower_resume(LLVMValueRef resume) {
    LLVMBuilderRef builder = build_before(resume);
    LLVMValueRef flight = LLVMBuildPtrToInt(
        builder, LLVMBuildExtractValue(builder, LLVMGetOperand(resume, 0), FLIGHT_FIELD, ""),
        integer_type(64), "");
    LLVMValueRef call = build_throw_on(builder, flight);
    LLVMInstructionEraseFromParent(resume);
    return call;
}

static void lower_landings(struct throw_plan *plan, LLVMValueRef outer_state,
                           struct values *types) {
    struct values steps = instructions_of(plan->function);
    for (size_t i = 0; i < steps.count; i++) {
        LLVMValueRef step = steps.items[i];
        if (LLVMIsALandingPadInst(step)) {
            give_value(step, outer_state, types);
        } else if (calls_intrinsic(step, "llvm.eh.typeid.for")) {
            replace_instruction(step, number_of(LLVMGetOperand(step, 0), types));
        } else if (LLVMIsACallInst(step) &&
                   strcmp(name_of(LLVMGetCalledValue(step)), "__clang_call_terminate") == 0) {
            LLVMInstructionEraseFromParent(step); // the chooser has ended the run by then
        } else if (LLVMIsAResumeInst(step)) {
            LLVMValueRef call = lower_resume(step);
            if (plan->may_run_in_try)
                add_value(&plan->tested, call);
        }
    }
}

// The state that the function was called in, as far as it matters. Without a handler of its own,
// a function meets an exception only if one was awaited.
static LLVMValueRef build_outer_state(const struct throw_plan *plan) {
    if (!plan->may_run_in_try)
        return integer(64, THROW_IS_FATAL);
    if (!plan->awaited.count && !plan->set_jumps.count)
        return integer(64, THROW_IS_AWAITED);
    return build_state(build_before(first_statement(plan->function)));
}

void lower_exceptions(struct throw_plan plan, struct values *types) {
    LLVMValueRef outer_state = build_outer_state(&plan);
    for (size_t i = 0; i < plan.awaited.count; i++) {
        build_set_state(build_before(plan.awaited.items[i]), integer(64, THROW_IS_AWAITED));
        set_state_after(plan.awaited.items[i], outer_state);
    }
    for (size_t i = 0; i < plan.forbidden.count; i++) {
        LLVMBuilderRef builder = build_before(plan.forbidden.items[i]);
        LLVMValueRef state = build_state(builder);
        build_set_state(builder, integer(64, THROW_IS_FATAL));
        set_state_after(plan.forbidden.items[i], state);
    }
    for (size_t i = 0; i < plan.set_jumps.count; i++)
        set_state_after(plan.set_jumps.items[i], outer_state);
    if (plan.tested.count)
        lower_landings(&plan, outer_state, types);
    if (plan.tested.count || LLVMHasPersonalityFn(plan.function))
        leave_frames_by_throw(&plan);
}
