// A GPU has no dynamic linker, so -shared gives one object that later links take whole, and once.
#include "startup/toolchain/link/link.h"

#include <string.h>

// Its operands are the library's name, and then the paths.
static const char mark[] = "lanec.shared";

static void add_text(LLVMModuleRef library, const char *text) {
    LLVMMetadataRef string = LLVMMDStringInContext2(ir_context(), text, strlen(text));
    LLVMAddNamedMetadataOperand(
        library, mark,
        LLVMMetadataAsValue(ir_context(), LLVMMDNodeInContext2(ir_context(), &string, 1)));
}

void mark_shared_library(LLVMModuleRef library, const char *soname, struct strings needed) {
    add_text(library, soname);
    for (size_t i = 0; i < needed.count; i++)
        add_text(library, needed.items[i]);
}

const char *take_shared_marks(LLVMModuleRef object, struct strings *needed) {
    unsigned count = LLVMGetNamedMetadataNumOperands(object, mark);
    LLVMValueRef *nodes = allocate(count + 1, sizeof(LLVMValueRef));
    LLVMGetNamedMetadataOperands(object, mark, nodes);
    const char *name = NULL;
    for (unsigned i = 0; i < count; i++) {
        unsigned length;
        const char *text = LLVMGetMDString(LLVMGetOperand(nodes[i], 0), &length);
        text = formatted("%.*s", (int)length, text);
        if (i == 0)
            name = text;
        else
            add_string(needed, text);
    }
    return name;
}
