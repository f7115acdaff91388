// In lockstep, a lane that waits for another thread keeps the rest of its warp from running. So a
// team whose function can wait gets one member for each warp. This finds those functions, and
// defines the question that libc asks.
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

extern "C" {
#include "libc/internal/link_step.h"
#include "startup/toolchain/rewrite/library.h"
#include "startup/toolchain/rewrite/rewrites.h"
}

namespace {

using namespace llvm;

// For each function that can wait, why.
using Reasons = MapVector<Function *, std::string>;

SmallVector<CallBase *> calls_by_pointer(Module &program) {
    SmallVector<CallBase *> calls;
    for (Function &function : program)
        for (Instruction &step : instructions(function))
            if (is_call_by_pointer(wrap(&step)) && !stays_in_library(wrap(&step)))
                calls.push_back(cast<CallBase>(&step));
    return calls;
}

void spread_to_callers(Module &program, Reasons &reasons) {
    SmallVector<CallBase *> by_pointer = calls_by_pointer(program);
    for (size_t next = 0; next < reasons.size(); next++) {
        auto [function, reason] = *(reasons.begin() + static_cast<ptrdiff_t>(next));
        if (is_library_function(wrap(function)) && !is_private_to_library(wrap(function)))
            reason = "it can call " + function->getName().str();
        for (Use &use : function->uses())
            if (auto *call = dyn_cast<CallBase>(use.getUser()); call && call->isCallee(&use))
                reasons.try_emplace(call->getFunction(), reason);
        if (function->hasAddressTaken())
            for (CallBase *call : by_pointer)
                if (call->arg_size() == function->arg_size())
                    reasons.try_emplace(call->getFunction(), reason);
    }
}

void define_question(Function &question, const Reasons &reasons) {
    question.setLinkage(GlobalValue::InternalLinkage);
    IRBuilder<> builder(BasicBlock::Create(question.getContext(), "", &question));
    Value *answer = builder.getFalse();
    for (const auto &[function, reason] : reasons)
        if (function->hasAddressTaken() && !is_private_to_library(wrap(function)))
            answer = builder.CreateOr(answer, builder.CreateICmpEQ(question.getArg(0), function));
    builder.CreateRet(answer);
}

} // namespace

void find_waiting_functions(LLVMModuleRef module) {
    Module &program = *unwrap(module);
    Function *question = program.getFunction(SHARED_NAME(__lanec_needs_whole_warp));
    if (!question)
        return;
    Reasons reasons;
    if (Function *wait = program.getFunction(SHARED_NAME(__lanec_wait_for_thread)))
        reasons[wait] = "it can wait for another thread";
    spread_to_callers(program, reasons);
    define_question(*question, reasons);
}
