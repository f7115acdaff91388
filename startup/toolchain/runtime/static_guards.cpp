// A thread that finds a C++ static under construction waits for it. In lockstep, lanes that waited
// in __cxa_guard_acquire would keep the winner from running. So nobody waits there: the attempt
// and the construction become a function, and all wait after it has returned. If the constructor
// throws, that function frees the guard too, and the others try again.
//
//     if (call @__cxa_guard_acquire(@g))     do
//         construct, and release                 call @attempt()  ; if (@__lanec_guard_try(@g)) ...
//                                            while (!call @__lanec_guard_wait(@g))
#include "startup/toolchain/language/invokes.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"
#include "llvm/Transforms/Utils/Local.h"

extern "C" {
#include "libc/internal/link_step.h"
#include "startup/toolchain/ir/rewrites.h"
}

namespace {

using namespace llvm;

SmallVector<CallInst *> calls_named(Module &object, StringRef name) {
    SmallVector<CallInst *> calls;
    if (Function *function = object.getFunction(name); function && function->isDeclaration())
        for (User *user : function->users())
            if (auto *call = dyn_cast<CallInst>(user))
                calls.push_back(call);
    return calls;
}

// Its block is where the winner and the losers meet again.
CallInst *add_wait(CallInst &attempt) {
    BasicBlock *start = attempt.getParent();
    BasicBlock *end = start->getTerminator()->getSuccessor(1);
    DominatorTree dominators(*start->getParent());
    SmallVector<BasicBlock *> attempted;
    for (BasicBlock *block : predecessors(end))
        if (dominators.dominates(start, block))
            attempted.push_back(block);
    IRBuilder<> builder(SplitBlockPredecessors(end, attempted, ".wait")->getTerminator());
    builder.SetCurrentDebugLocation(attempt.getDebugLoc());
    Value *guard = attempt.getArgOperand(0);
    FunctionCallee callee = start->getModule()->getOrInsertFunction(
        SHARED_NAME(__lanec_guard_wait), builder.getInt1Ty(), guard->getType());
    CallInst *wait = builder.CreateCall(callee, guard);
    wait->setConvergent();
    wait->setDoesNotThrow();
    wait->addRetAttr(Attribute::ZExt);
    return wait;
}

// LLVM will not move the number of a handler's type to another function, but ours hold in all.
Function *extract(ArrayRef<BasicBlock *> region, DominatorTree &dominators) {
    Function &function = *region.front()->getParent();
    Function *numbering = function.getParent()->getFunction("llvm.eh.typeid.for.p0");
    if (numbering)
        numbering->setName("lanec.typeid.for");
    CodeExtractor extractor(region, &dominators, false, nullptr, nullptr, nullptr, false, true);
    Function *extracted = extractor.extractCodeRegion(CodeExtractorAnalysisCache(function));
    if (numbering)
        numbering->setName("llvm.eh.typeid.for.p0");
    return extracted;
}

// Returns the call, or NULL.
CallInst *outline(BasicBlock *start, BasicBlock *meeting) {
    Function &function = *start->getParent();
    DominatorTree dominators(function);
    SmallVector<BasicBlock *> region;
    dominators.getDescendants(start, region);
    erase_if(region, [&](BasicBlock *block) { return dominators.dominates(meeting, block); });
    Function *construction = extract(region, dominators);
    if (!construction)
        return nullptr;
    construction->removeFnAttr(Attribute::AlwaysInline);
    construction->addFnAttr(Attribute::NoInline);
    construction->setConvergent();
    return cast<CallInst>(construction->user_back());
}

// Any other has the clauses of a try block within the initializer too.
BasicBlock *outermost_pad_after(BasicBlock &start) {
    SmallVector<BasicBlock *> pads;
    DominatorTree(*start.getParent()).getDescendants(&start, pads);
    erase_if(pads, [](BasicBlock *block) { return !block->isLandingPad(); });
    return *min_element(pads, [](BasicBlock *one, BasicBlock *other) {
        return one->getLandingPadInst()->getNumClauses() <
               other->getLandingPadInst()->getNumClauses();
    });
}

// Has the exception resume once the guard is free, and returns a pad that goes on from there. A pad
// of clang's starts by storing the exception and its selector.
BasicBlock *cut_after(CallInst &abort, BasicBlock &start) {
    enum { STORE_OF_EXCEPTION = 2, STEPS_OF_PAD = 5 };
    BasicBlock *last = abort.getParent(), *rest = last->splitBasicBlock(abort.getNextNode());
    changeToUnreachable(last->getTerminator());
    BasicBlock *inner = outermost_pad_after(start);
    IRBuilder<> builder(BasicBlock::Create(abort.getContext(), "", start.getParent()));
    ValueToValueMapTy copies;
    for (Instruction &step : make_range(inner->begin(), std::next(inner->begin(), STEPS_OF_PAD))) {
        Instruction *copy = builder.Insert(step.clone());
        RemapInstruction(copy, copies, RF_IgnoreMissingLocals | RF_NoModuleLevelChanges);
        copies[&step] = copy;
    }
    BasicBlock *outer = builder.CreateBr(rest)->getParent();
    Value *slot = cast<StoreInst>(*std::next(inner->begin(), STORE_OF_EXCEPTION)).getOperand(1);
    builder.SetInsertPoint(last->getTerminator());
    Value *thrown = builder.CreateInsertValue(PoisonValue::get(inner->front().getType()),
                                              builder.CreateLoad(builder.getPtrTy(), slot), 0);
    ReplaceInstWithInst(last->getTerminator(), ResumeInst::Create(thrown));
    return outer;
}

// `abort` is NULL if the constructor cannot throw.
void guard(CallInst &acquire, CallInst *abort) {
    BasicBlock *start = acquire.getParent();
    if (start->getTerminator()->getNumSuccessors() != 2)
        return;
    acquire.setCalledFunction(acquire.getModule()->getOrInsertFunction(
        SHARED_NAME(__lanec_guard_try), acquire.getFunctionType()));
    BasicBlock *pad = abort ? cut_after(*abort, *start) : nullptr;
    CallInst *wait = add_wait(acquire);
    CallInst *attempt = outline(start, wait->getParent());
    if (!abort)
        return;
    if (!attempt)
        fatal("the initializer of a static in '%s' has a form that lanec cannot guard",
              name_of(wrap(start->getParent())));
    BasicBlock *again = attempt->getParent(), *meeting = wait->getParent();
    changeToInvokeAndSplitBasicBlock(attempt, pad);
    open_invoke(cast<InvokeInst>(*again->getTerminator()));
    ReplaceInstWithInst(meeting->getTerminator(),
                        BranchInst::Create(meeting->getSingleSuccessor(), again, wait));
}

} // namespace

void guard_throwing_statics(Module &object) {
    for (CallInst *abort : calls_named(object, "__cxa_guard_abort"))
        for (CallInst *acquire : calls_named(object, "__cxa_guard_acquire"))
            if (acquire->getArgOperand(0) == abort->getArgOperand(0) &&
                acquire->getFunction() == abort->getFunction())
                guard(*acquire, abort);
}

void guard_statics_in_lockstep(LLVMModuleRef object) {
    for (CallInst *acquire : calls_named(*unwrap(object), "__cxa_guard_acquire"))
        guard(*acquire, nullptr);
}
