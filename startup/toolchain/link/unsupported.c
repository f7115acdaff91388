// Refuses, by name, what would make a back end crash or write an image that no driver loads.
#include "startup/toolchain/link/link.h"

#include <regex.h>
#include <string.h>

// Neither back end checks where assembly came from, and the PTX one does not read it at all.
static bool is_foreign_assembly(const char *text, const struct vendor *vendor) {
    const char *ours = formatted("^[[:space:];]*$|^[[:space:]]*(%s)", vendor->assembly_start);
    regex_t pattern;
    if (regcomp(&pattern, ours, REG_EXTENDED | REG_NOSUB))
        fatal("out of memory");
    bool foreign = regexec(&pattern, text, 0, NULL, 0) != 0;
    regfree(&pattern);
    return foreign;
}

static void check_assembly(LLVMModuleRef program, const char *text, size_t length,
                           const char *place) {
    text = formatted("%.*s", (int)length, text);
    if (is_foreign_assembly(text, vendor_of(program)))
        report_error("inline assembly \"%.*s\" %s is not for this GPU", (int)strcspn(text, "\n"),
                     text, place);
}

static void check_calls(LLVMModuleRef program) {
    struct values calls = instructions_in(program, LLVMCall);
    for (size_t i = 0; i < calls.count; i++) {
        LLVMValueRef callee = LLVMGetCalledValue(calls.items[i]);
        const char *caller = readable_name(name_of(function_of(calls.items[i])));
        size_t length;
        if (LLVMIsAInlineAsm(callee)) {
            const char *text = LLVMGetInlineAsmAsmString(callee, &length);
            check_assembly(program, text, length, formatted("in '%s'", caller));
        } else if (calls_intrinsic(calls.items[i], "llvm.eh.")) {
            report_error("'%s' uses %s, but a GPU cannot unwind its stack", caller,
                         name_of(callee));
        } else if (is_kernel(callee)) {
            report_error("'%s' calls the kernel '%s'; only the host can", caller, name_of(callee));
        }
    }
}

void refuse_unsupported(LLVMModuleRef program) {
    size_t length;
    const char *text = LLVMGetModuleInlineAsm(program, &length);
    check_assembly(program, text, length, "at file scope");
    check_calls(program);
    struct values jumps = instructions_in(program, LLVMCallBr);
    for (size_t i = 0; i < jumps.count; i++)
        report_error("'%s' uses asm goto, which GPUs do not support",
                     name_of(function_of(jumps.items[i])));
    exit_after_errors();
}
