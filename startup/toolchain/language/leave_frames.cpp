// A GPU cannot unwind its stack, so frames are left by returning from each. libc notes that the
// thread is leaving, and every call that may lead there is followed by a test. A function that
// wants a say makes that call an invoke; any other returns at once. A longjmp, a throw and the end
// of an instance each have a note and tests of their own, so none lands on another's pads.
//
//     %x = call @f()                         %x = call @f()
//                                            br (call @__lanec_is_leaving()), %leave, %next
//     invoke @g() to %on unwind %pad         call @g()
//                                            br (call @__lanec_is_leaving()), %pad, %on
//   pad:                                   pad:
//     landingpad cleanup
//     resume                                 br %leave
//                                          leave:
//                                            ret 0
#include "startup/toolchain/language/leave_frames.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

extern "C" {
#include "startup/toolchain/language/exceptions.h"
}

using namespace llvm;

namespace {

// What was known about a function or a call does not hold when it is left.
template <class Subject> void forget_promises(Subject &subject) {
    AttributeMask promises;
    for (Attribute::AttrKind kind :
         {Attribute::NoReturn, Attribute::Memory, Attribute::Cold, Attribute::NoUndef,
          Attribute::Dereferenceable, Attribute::Initializes, Attribute::Returned})
        promises.addAttribute(kind);
    AttributeList attributes = subject.getAttributes();
    for (unsigned index : attributes.indexes())
        attributes = attributes.removeAttributesAtIndex(subject.getContext(), index, promises);
    subject.setAttributes(attributes);
}

BasicBlock *add_way_out(Function &function, bool is_last_frame) {
    LLVMBasicBlockRef block = append_block(wrap(&function));
    LLVMBuilderRef builder = build_at_end(block);
    if (is_last_frame)
        build_named_call(builder, SHARED_NAME(__lanec_left_last_frame), void_type(), nullptr, 0);
    build_default_return(builder, wrap(&function));
    return unwrap(block);
}

// Appends to the block the question whether the thread is leaving.
using Question = function_ref<Value *(BasicBlock &)>;

Value *ask_libc(BasicBlock &block) {
    return unwrap(build_named_call(build_at_end(wrap(&block)), SHARED_NAME(__lanec_is_leaving),
                                   integer_type(1), nullptr, 0));
}

Value *ask_for_flight(BasicBlock &block, bool is_only_of_thread) {
    LLVMBuilderRef builder = build_at_end(wrap(&block));
    LLVMValueRef state =
        build_named_call(builder, SHARED_NAME(__lanec_throw_state), integer_type(64), nullptr, 0);
    return unwrap(LLVMBuildICmp(builder, is_only_of_thread ? LLVMIntEQ : LLVMIntUGE, state,
                                integer(64, THREAD_IS_ENDING), ""));
}

void test_after(CallBase &site, BasicBlock *way_out, Question ask) {
    BasicBlock *block = site.getParent(), *pad = way_out, *next;
    auto *call = dyn_cast<CallInst>(&site);
    if (call) {
        next = block->splitBasicBlock(call->getNextNode());
        block->getTerminator()->eraseFromParent();
    } else {
        auto &invoke = cast<InvokeInst>(site);
        pad = invoke.getUnwindDest();
        next = invoke.getNormalDest();
        call = createCallMatchingInvoke(&invoke);
        call->insertBefore(invoke.getIterator());
        replace_instruction(wrap(&invoke), wrap(call));
    }
    call->setTailCall(false);
    forget_promises(*call);
    Value *is_leaving = ask(*block);
    IRBuilder<>(block).CreateCondBr(is_leaving, pad, next);
}

void lower_function(Function &function, ArrayRef<CallBase *> calls, bool is_last_frame,
                    Question ask) {
    BasicBlock *way_out = add_way_out(function, is_last_frame);
    for (CallBase *call : calls)
        test_after(*call, way_out, ask);
    for (Instruction &step : make_early_inc_range(instructions(function))) {
        if (isa<ResumeInst>(step))
            IRBuilder<>(&step).CreateBr(way_out);
        if (isa<ResumeInst, LandingPadInst>(step))
            replace_instruction(wrap(&step), wrap(PoisonValue::get(step.getType())));
    }
    function.setPersonalityFn(nullptr);
    forget_promises(function);
}

// The passes that follow know a call that ends the run by the end of its block.
void forgo_landing(InvokeInst &invoke) {
    bool returns = !isa<UnreachableInst>(invoke.getNormalDest()->front());
    CallInst *call = changeToCall(&invoke);
    if (!returns)
        changeToUnreachable(call->getNextNode());
}

} // namespace

reach find_what_may_leave(Module &program) {
    call_graph graph = build_call_graph(wrap(&program), ANY_PROTOTYPE);
    LLVMValueRef start = wrap(program.getFunction(SHARED_NAME(__lanec_start_leaving)));
    return reach_from(&graph, {&start, 1}, TO_CALLERS);
}

SmallVector<CallBase *> calls_that_may_leave(Function &function, const reach &leaving) {
    SmallVector<CallBase *> calls;
    for (BasicBlock &block : function)
        for (Instruction &step : reverse(block))
            if (isa<InvokeInst>(step) || calls_into(&leaving, wrap(&step)))
                calls.push_back(cast<CallBase>(&step));
    return calls;
}

void leave_frames(LLVMModuleRef module) {
    Module &program = *unwrap(module);
    if (!program.getFunction(SHARED_NAME(__lanec_start_leaving)))
        return;
    reach leaving = find_what_may_leave(program);
    Function *instance = program.getFunction(SHARED_NAME(__lanec_run_instance));
    for (Function &function : program) {
        bool is_a_kernel = is_kernel(wrap(&function));
        if ((function.hasPersonalityFn() || has_function(&leaving, wrap(&function))) &&
            !(instance && is_a_kernel))
            lower_function(function, calls_that_may_leave(function, leaving),
                           is_a_kernel || &function == instance, ask_libc);
    }
}

LLVMValueRef step_after(LLVMValueRef call) {
    auto *invoke = dyn_cast<InvokeInst>(unwrap(call));
    if (!invoke)
        return LLVMGetNextInstruction(call);
    BasicBlock *next = invoke->getNormalDest();
    if (!next->getSinglePredecessor() && !isa<UnreachableInst>(next->front()))
        next = SplitEdge(invoke->getParent(), next);
    return wrap(&*next->getFirstInsertionPt());
}

void leave_frames_by_throw(const throw_plan *plan) {
    Function &function = *unwrap<Function>(plan->function);
    SmallSetVector<CallBase *, 8> calls;
    for (LLVMValueRef call : reverse(ArrayRef(plan->tested.items, plan->tested.count)))
        calls.insert(unwrap<CallBase>(call));
    for (BasicBlock &block : function)
        if (auto *invoke = dyn_cast<InvokeInst>(block.getTerminator());
            invoke && !calls.contains(invoke))
            forgo_landing(*invoke);
    if (!calls.empty())
        lower_function(function, calls.getArrayRef(), false, [&](BasicBlock &block) {
            return ask_for_flight(block, plan->outlasts_throws);
        });
    function.setPersonalityFn(nullptr);
    EliminateUnreachableBlocks(function);
    for (BasicBlock &block : make_early_inc_range(function))
        MergeBlockIntoPredecessor(&block);
}

void leave_frames_to_kernel(Function &start, function_ref<Value *(IRBuilder<> &)> find_flag) {
    call_graph graph = build_call_graph(wrap(start.getParent()), ANY_PROTOTYPE);
    LLVMValueRef first = wrap(&start);
    reach leaving = reach_from(&graph, {&first, 1}, TO_CALLERS);
    for (Function &function : *start.getParent()) {
        if (!has_function(&leaving, wrap(&function)))
            continue;
        SmallVector<CallBase *> calls = calls_that_may_leave(function, leaving);
        if (!is_kernel(wrap(&function))) {
            lower_function(function, calls, false, [&](BasicBlock &block) {
                IRBuilder<> builder(&block);
                return builder.CreateIsNotNull(
                    builder.CreateLoad(builder.getInt8Ty(), find_flag(builder)));
            });
            continue;
        }
        for (CallBase *call : calls) {
            forget_promises(*call);
            IRBuilder<> builder(call->getNextNode());
            builder.CreateStore(builder.getInt8(0), find_flag(builder));
        }
    }
}
