// LLVM 22 infers which memory a pointer is to, and takes each constant that it meets for an address
// in that memory too. So `(uintptr_t)&local < 4096` compares only an offset, and a sentinel such as
// `(void *)-1` changes its value. A loop that starts from constants alone crashes it (llvm#215525).
// It does not look through a freeze, which a later pass drops.
#include "startup/toolchain/workarounds/workarounds.h"

static bool is_generic(LLVMValueRef value) {
    return element_type(LLVMTypeOf(value)) == pointer_type(GENERIC_SPACE);
}

// Each memory has a null of its own, but it need not be the lowest address.
static bool is_test_for_null(LLVMValueRef user, LLVMValueRef constant) {
    return LLVMIsAICmpInst(user) && LLVMIsNull(constant) &&
           (LLVMGetICmpPredicate(user) == LLVMIntEQ || LLVMGetICmpPredicate(user) == LLVMIntNE);
}

static bool is_mistaken(LLVMValueRef user, LLVMValueRef value) {
    return LLVMIsAConstant(value) && is_generic(value) && is_generic(base_object(value)) &&
           !is_test_for_null(user, value);
}

static void hide_operands(LLVMValueRef user, LLVMValueRef place) {
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(user); i++) {
        LLVMValueRef constant = LLVMGetOperand(user, i);
        if (!is_mistaken(user, constant))
            continue;
        LLVMValueRef hidden = LLVMBuildFreeze(build_before(place), constant, "");
        // A phi may name a block twice, and must then have one value for it.
        for (unsigned same = i; same < (unsigned)LLVMGetNumOperands(user); same++)
            if (LLVMGetOperand(user, same) == constant)
                LLVMSetOperand(user, same, hidden);
    }
}

void hide_constant_pointers(LLVMValueRef function) {
    if (has_attribute(function, "optnone"))
        return;
    LLVMValueRef start = first_statement(function);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef user = LLVMGetFirstInstruction(block); user;
             user = LLVMGetNextInstruction(user))
            if (LLVMIsAPHINode(user))
                hide_operands(user, start);
            else if (LLVMIsAICmpInst(user) || LLVMIsASelectInst(user) ||
                     LLVMIsAGetElementPtrInst(user))
                hide_operands(user, user);
}
