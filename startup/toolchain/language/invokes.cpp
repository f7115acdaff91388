// What clang has made, and what the plugin's other rewrites see. The second pad is noexcept's, or
// an OpenMP region's, and is put back as a new one. So such code has no more branches than in C.
//
//     %x = invoke @f() to %on unwind %pad      %x = call @f() "lanec-invoked"
//                                              invoke @lanec.has_returned() to %on unwind %pad
//     invoke @g() to %next unwind %terminate   call @g() "lanec-must-not-throw"
#include "startup/toolchain/language/invokes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

extern "C" {
#include "libc/internal/link_step.h"
}

using namespace llvm;

namespace {

const char invoked[] = "lanec-invoked", must_not_throw[] = "lanec-must-not-throw",
           has_returned[] = "lanec.has_returned", terminator[] = "__clang_call_terminate";

bool has_call(BasicBlock &block, StringRef name) {
    return any_of(block, [&](Instruction &step) {
        auto *call = dyn_cast<CallBase>(&step);
        return call && call->getCalledOperand()->getName() == name;
    });
}

// With no further throw, and before the next handler.
bool leads_to_call(BasicBlock &start, StringRef name) {
    SetVector<BasicBlock *> blocks;
    blocks.insert(&start);
    for (size_t next = 0; next < blocks.size(); next++) {
        if (has_call(*blocks[next], name))
            return true;
        if (next == 0 || !has_call(*blocks[next], "__cxa_begin_catch"))
            blocks.insert_range(make_filter_range(
                successors(blocks[next]), [](BasicBlock *block) { return !block->isEHPad(); }));
    }
    return false;
}

// Whether it is libc++'s, and each of its handlers ends by throwing.
bool only_tidies(Function &function) {
    StringRef name = function.getName();
    return (name.starts_with("_ZSt") || name.starts_with("_ZNSt") || name.starts_with("_ZNKSt")) &&
           none_of(function, [](BasicBlock &block) {
               return has_call(block, "__cxa_begin_catch") &&
                      leads_to_call(block, "__cxa_end_catch");
           });
}

Constant *clause_named(Module &object, const char *name) {
    return object.getOrInsertGlobal(name, Type::getInt8Ty(object.getContext()));
}

// C has a personality under -fexceptions.
Function *personality_of(Module &object) {
    Function *of_cxx = object.getFunction("__gxx_personality_v0");
    return of_cxx ? of_cxx : object.getFunction("__gcc_personality_v0");
}

// Returns the pads that do nothing but terminate.
DenseSet<BasicBlock *> tell_clauses_apart(Function &function) {
    Module &object = *function.getParent();
    bool tidies = only_tidies(function),
         is_c = function.getPersonalityFn()->getName() != "__gxx_personality_v0";
    DenseSet<BasicBlock *> terminating;
    for (BasicBlock &block : function) {
        LandingPadInst *pad = block.getLandingPadInst();
        unsigned count = pad ? pad->getNumClauses() : 0;
        if (!count || !isa<ConstantPointerNull>(pad->getClause(count - 1)))
            continue;
        if (is_c || leads_to_call(block, terminator)) {
            pad->setOperand(count - 1, clause_named(object, SHARED_NAME(__lanec_terminates)));
            if (count == 1)
                terminating.insert(&block);
        } else if (tidies) {
            pad->setOperand(count - 1, clause_named(object, SHARED_NAME(__lanec_only_tidies)));
        }
    }
    return terminating;
}

template <class Step> SmallVector<Step *> all_in(Function &function) {
    SmallVector<Step *> steps;
    for (Instruction &step : instructions(function))
        if (auto *found = dyn_cast<Step>(&step))
            steps.push_back(found);
    return steps;
}

void mark(CallInst &call, const char *attribute) {
    call.addFnAttr(Attribute::get(call.getContext(), attribute));
}

// For a reference to a pointer, clang looks for the object just past an unwinder's record. The
// handler keeps the object alive.
void ask_for_object(GetElementPtrInst &past_record) {
    Module &object = *past_record.getModule();
    IRBuilder<> builder(&past_record);
    Type *pointer = builder.getPtrTy();
    CallInst *found =
        builder.CreateCall(object.getOrInsertFunction("__cxa_current_primary_exception", pointer));
    builder
        .CreateCall(object.getOrInsertFunction("__cxa_decrement_exception_refcount",
                                               builder.getVoidTy(), pointer),
                    found)
        ->setDoesNotThrow();
    found->setDoesNotThrow();
    past_record.replaceAllUsesWith(found);
    past_record.eraseFromParent();
}

void open_invokes_in(Function &function) {
    for (CallInst *call : all_in<CallInst>(function))
        if (call->getCalledOperand()->getName() == "__cxa_begin_catch")
            for (User *user : make_early_inc_range(call->getArgOperand(0)->users()))
                if (auto *past_record = dyn_cast<GetElementPtrInst>(user))
                    ask_for_object(*past_record);
    DenseSet<BasicBlock *> terminating = tell_clauses_apart(function);
    for (InvokeInst *invoke : all_in<InvokeInst>(function)) {
        if (!terminating.contains(invoke->getUnwindDest())) {
            open_invoke(*invoke);
            continue;
        }
        BasicBlock *next = invoke->getNormalDest();
        CallInst *call = changeToCall(invoke);
        mark(*call, must_not_throw);
        if (isa<UnreachableInst>(next->front()))
            changeToUnreachable(call->getNextNode());
        else
            MergeBlockIntoPredecessor(next);
    }
    EliminateUnreachableBlocks(function);
}

// What a rewrite has put between the two, such as a copy of the result, follows the return.
void close_invoke(InvokeInst &stand_in) {
    BasicBlock *block = stand_in.getParent(), *pad = stand_in.getUnwindDest();
    for (Instruction &step : reverse(*block)) {
        auto *call = dyn_cast<CallInst>(&step);
        if (!call || !call->hasFnAttr(invoked))
            continue;
        call->removeFnAttr(invoked);
        BasicBlock *rest = changeToInvokeAndSplitBasicBlock(call, pad);
        for (PHINode &phi : pad->phis())
            phi.addIncoming(phi.getIncomingValueForBlock(rest), block);
        break;
    }
    changeToCall(&stand_in)->eraseFromParent();
}

// The link step ends the run at the throw, so nothing comes here.
BasicBlock *add_terminating_pad(Function &function) {
    IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
    builder.CreateLandingPad(StructType::get(builder.getPtrTy(), builder.getInt32Ty()), 1)
        ->addClause(clause_named(*function.getParent(), SHARED_NAME(__lanec_terminates)));
    builder.CreateIntrinsic(Intrinsic::trap, {});
    return builder.CreateUnreachable()->getParent();
}

void close_invokes_in(Function &function) {
    for (InvokeInst *invoke : all_in<InvokeInst>(function))
        close_invoke(*invoke);
    BasicBlock *terminating = nullptr;
    SmallVector<CallInst *> calls = all_in<CallInst>(function);
    for (CallInst *call : reverse(calls)) {
        if (!call->hasFnAttr(must_not_throw))
            continue;
        call->removeFnAttr(must_not_throw);
        terminating = terminating ? terminating : add_terminating_pad(function);
        changeToInvokeAndSplitBasicBlock(call, terminating);
    }
    if (any_of(function, [](BasicBlock &block) { return block.isLandingPad(); }))
        function.setPersonalityFn(personality_of(*function.getParent()));
}

} // namespace

void open_invoke(InvokeInst &invoke) {
    IRBuilder<> builder(&invoke);
    CallInst *call = builder.Insert(createCallMatchingInvoke(&invoke));
    mark(*call, invoked);
    builder.CreateInvoke(invoke.getModule()->getOrInsertFunction(has_returned, builder.getVoidTy()),
                         invoke.getNormalDest(), invoke.getUnwindDest());
    invoke.replaceAllUsesWith(call);
    invoke.eraseFromParent();
}

void open_invokes(Module &object) {
    for (Function &function : object)
        if (function.hasPersonalityFn())
            open_invokes_in(function);
}

void close_invokes(Module &object) {
    if (!personality_of(object))
        return;
    for (Function &function : object)
        close_invokes_in(function);
    for (const char *name : {has_returned, terminator})
        if (Function *function = object.getFunction(name); function && function->use_empty())
            function->eraseFromParent();
}
