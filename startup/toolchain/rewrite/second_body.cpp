#include "startup/toolchain/rewrite/second_body.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

using namespace llvm;

namespace {

// In the copy, a value may have been computed before the crossing or after it.
void merge_definitions(Instruction &original, Instruction &copy) {
    SSAUpdater updater;
    updater.Initialize(original.getType(), "");
    updater.AddAvailableValue(original.getParent(), &original);
    updater.AddAvailableValue(copy.getParent(), &copy);
    for (Use *use : to_vector(make_pointer_range(copy.uses())))
        if (isa<PHINode>(use->getUser()) ||
            cast<Instruction>(use->getUser())->getParent() != copy.getParent())
            updater.RewriteUse(*use);
}

} // namespace

SmallVector<BasicBlock *> add_second_body(Instruction &start, MutableArrayRef<Crossing> crossings) {
    Function &function = *start.getFunction();
    start.getParent()->splitBasicBlock(&start);
    for (Crossing &crossing : crossings)
        crossing.place->getParent()->splitBasicBlock(crossing.place);
    SmallVector<BasicBlock *> copies;
    SmallVector<Instruction *> originals;
    ValueToValueMapTy copy_of;
    for (BasicBlock *block : to_vector(make_pointer_range(drop_begin(function)))) {
        copies.push_back(CloneBasicBlock(block, copy_of, "", &function));
        copy_of[block] = copies.back();
        append_range(originals, make_pointer_range(drop_end(*block)));
    }
    remapInstructionsInBlocks(copies, copy_of);
    for (Crossing &crossing : crossings) {
        BasicBlock *usual = crossing.place->getParent();
        Instruction *branch = usual->getSinglePredecessor()->getTerminator();
        crossing.place = cast<Instruction>(copy_of[crossing.place]);
        IRBuilder<>(branch).CreateCondBr(crossing.condition, crossing.place->getParent(), usual);
        branch->eraseFromParent();
    }
    for (Instruction *original : originals)
        if (auto *copy = cast<Instruction>(copy_of[original]); !copy->use_empty())
            merge_definitions(*original, *copy);
    return copies;
}
