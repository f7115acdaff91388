// Reads objects, and passes on what LLVM has to say about them.
#include "startup/toolchain/common/inlining.h"
#include "startup/toolchain/link/link.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/Support.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static void report_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *unused) {
    (void)unused;
    const char *text = LLVMGetDiagInfoDescription(diagnostic);
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSWarning)
        warn_of(text);
    else if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        fatal("%s", text);
}

static void report_fatal_error(const char *reason) {
    fatal("%s", reason);
}

static void report_crash(int signal_number) {
    fatal("LLVM crashed: %s", strsignal(signal_number));
}

void name_in_errors(LLVMValueRef function) {
    set_error_place(formatted("in '%s'", readable_name(name_of(function))));
}

void stop_naming_in_errors(struct machine_function *function) {
    (void)function;
    set_error_place(NULL);
}

void set_up_llvm(void) {
    static const char *const flags[] = {
        "lanec",
        // The upgrade verifies each object, and on AMD clang gives _Thread_local a form that fails.
        "-disable-auto-upgrade-debug-info",
        // NVPTX would otherwise want library calls between __int128 and floating point.
        "-expand-fp-convert-bits=64", INLINING_OPTIONS};
    LLVMParseCommandLineOptions(COUNT(flags), flags, "");
    use_ir_context(LLVMContextCreate());
    LLVMContextSetDiagnosticHandler(ir_context(), report_diagnostic, NULL);
    LLVMInstallFatalErrorHandler(report_fatal_error);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = report_crash}, NULL);
}

LLVMModuleRef parse_object(const struct options *options, const struct object *object, bool lazy) {
    const char *target = options->vendor->architecture;
    if (object->size < 4 || memcmp(object->bytes, "BC\xc0\xde", 4) != 0)
        fatal("%s is not an object for a GPU; compile it with --target=%s", object->name, target);
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(object->bytes, object->size, object->name, false);
    LLVMModuleRef module;
    set_error_place(object->name);
    if (lazy ? LLVMGetBitcodeModuleInContext2(ir_context(), buffer, &module)
             : LLVMParseBitcodeInContext2(ir_context(), buffer, &module))
        fatal("unreadable bitcode");
    set_error_place(NULL);
    if (vendor_of(module) != options->vendor)
        fatal("%s was compiled for %s, not for %s", object->name, LLVMGetTarget(module), target);
    return module;
}
