// On AMD a local's address has a type of its own, which cannot point to other memory. All that is
// computed from it changes type too, and where the ABI insists on that type it gets a copy.
#include "startup/toolchain/runtime/generic_pointers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/NoFolder.h>

using namespace llvm;

namespace {

void redeclare(IntrinsicInst &call) {
    SmallVector<Type *> parameters, overloads;
    for (Value *argument : call.args())
        parameters.push_back(argument->getType());
    Intrinsic::getIntrinsicSignature(
        call.getIntrinsicID(), FunctionType::get(call.getType(), parameters, false), overloads);
    call.setCalledFunction(
        Intrinsic::getOrInsertDeclaration(call.getModule(), call.getIntrinsicID(), overloads));
}

void pass_copy(CallBase &call, Use &use, Type *private_pointer) {
    unsigned index = call.getArgOperandNo(&use);
    IRBuilder<> builder(&call);
    Type *type = type_in_memory(call.getAttributes().getParamAttrs(index), *private_pointer);
    if (!type) {
        use.set(builder.CreateAddrSpaceCast(use, private_pointer));
        return;
    }
    AllocaInst *copy = IRBuilder<>(&call.getFunction()->front().front()).CreateAlloca(type);
    Align alignment = call.getParamAlign(index).valueOrOne();
    copy->setAlignment(std::max(copy->getAlign(), alignment));
    uint64_t size = call.getDataLayout().getTypeAllocSize(type);
    if (call.paramHasAttr(index, Attribute::StructRet))
        IRBuilder<>(call.getNextNode()).CreateMemCpy(use, alignment, copy, alignment, size);
    else
        builder.CreateMemCpy(copy, alignment, use, alignment, size);
    use.set(copy);
}

// For the other addresses that a phi, a choice or a comparison has. The cast is never a constant,
// since that address may be the next to be replaced.
void widen_operands(Instruction &step, Type *private_pointer, Type *generic_pointer) {
    auto *phi = dyn_cast<PHINode>(&step);
    for (Use &use : step.operands()) {
        if (use->getType() != private_pointer)
            continue;
        BasicBlock *source = phi ? phi->getIncomingBlock(use) : nullptr;
        Value *widened = IRBuilder<NoFolder>(source ? source->getTerminator() : &step)
                             .CreateAddrSpaceCast(use, generic_pointer);
        if (phi)
            phi->setIncomingValueForBlock(source, widened);
        else
            use.set(widened);
    }
}

void make_generic(Instruction &local, Type *generic_pointer) {
    Type *private_pointer = local.getType();
    // clang also casts such an address to a generic one, and back.
    SetVector<Instruction *> addresses;
    addresses.insert(&local);
    for (size_t next = 0; next < addresses.size(); next++)
        for (User *user : addresses[next]->users())
            if (user->getType()->isPointerTy() && isa<GetElementPtrInst, AddrSpaceCastInst, PHINode,
                                                      SelectInst, FreezeInst, IntrinsicInst>(user))
                addresses.insert(cast<Instruction>(user));
    SmallVector<Use *> uses;
    for (Instruction *address : addresses) {
        if (address->getType() == private_pointer)
            append_range(uses, make_pointer_range(address->uses()));
        address->mutateType(generic_pointer);
    }
    for (Use *use : uses) {
        auto *user = cast<Instruction>(use->getUser());
        if (isa<PHINode, SelectInst, ICmpInst>(user)) {
            widen_operands(*user, private_pointer, generic_pointer);
        } else if (auto *intrinsic = dyn_cast<IntrinsicInst>(user)) {
            redeclare(*intrinsic);
        } else if (auto *call = dyn_cast<CallBase>(user)) {
            pass_copy(*call, *use, private_pointer);
        } else if (isa<StoreInst>(user) && use->getOperandNo() == 0) {
            use->set(IRBuilder<>(user).CreateAddrSpaceCast(*use, private_pointer));
        }
    }
    for (Instruction *address : addresses) {
        if (isa<AddrSpaceCastInst>(address)) {
            address->replaceAllUsesWith(address->getOperand(0));
            address->eraseFromParent();
        }
    }
}

} // namespace

Type *type_in_memory(AttributeSet attributes, const Type &pointer) {
    if (Type *type = attributes.getByValType())
        return type;
    if (!pointer.isPointerTy() || pointer.getPointerAddressSpace() == 0)
        return nullptr;
    return attributes.getByRefType() ? attributes.getByRefType() : attributes.getStructRetType();
}

void replace_by_generic(Instruction &old, Value &address) {
    if (old.getType() != address.getType())
        make_generic(old, address.getType());
    old.replaceAllUsesWith(&address);
    old.eraseFromParent();
}

void replace_local(AllocaInst &local, Value &address) {
    for (User *user : make_early_inc_range(local.users()))
        if (auto *marker = dyn_cast<LifetimeIntrinsic>(user))
            marker->eraseFromParent();
    // Debug records would follow it to an address of another kind.
    if (local.isUsedByMetadata())
        ValueAsMetadata::handleRAUW(&local, PoisonValue::get(local.getType()));
    replace_by_generic(local, address);
}
