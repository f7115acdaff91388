// Which GPU the image is for: the one asked for, else the one that the objects were compiled for,
// else a default.
#include "startup/toolchain/link/link.h"

#include <string.h>

static struct gpu {
    const char *processor, *features;
} chosen;

static struct gpu choose_gpu(const struct options *options, struct values functions) {
    if (options->processor)
        return (struct gpu){options->processor, options->features};
    for (size_t i = 0; i < functions.count; i++) {
        const char *processor = string_attribute(functions.items[i], "target-cpu");
        if (processor && strcmp(processor, options->vendor->portable_processor) != 0)
            return (struct gpu){processor, string_attribute(functions.items[i], "target-features")};
    }
    return (struct gpu){options->vendor->default_processor(), options->features};
}

static void start_back_ends(void) {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMInitializeAMDGPUAsmParser();
}

LLVMTargetMachineRef choose_machine(const struct options *options, LLVMModuleRef program) {
    const struct vendor *vendor = options->vendor;
    chosen = choose_gpu(options, functions_of(program));
    if (generation_of(chosen.processor) < generation_of(vendor->oldest_processor))
        fatal("%s is too old; lanec needs %s or later", chosen.processor, vendor->oldest_processor);
    chosen.features = vendor->features(chosen.processor, chosen.features ? chosen.features : "");
    start_back_ends();
    return LLVMCreateTargetMachine(LLVMGetTargetFromName(vendor->architecture),
                                   LLVMGetTarget(program), chosen.processor, chosen.features,
                                   LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelDefault);
}

// Functions whose attributes agree can be inlined into each other. "no-builtins" also keeps the
// optimiser from inventing calls to library functions that were not linked.
void retarget_functions(LLVMModuleRef program) {
    INVARIANT(chosen.processor);
    struct values functions = definitions_of(program);
    for (size_t i = 0; i < functions.count; i++) {
        set_string_attribute(functions.items[i], "target-cpu", chosen.processor);
        set_string_attribute(functions.items[i], "target-features", chosen.features);
        set_string_attribute(functions.items[i], "no-builtins", "");
        set_string_attribute(functions.items[i], "frame-pointer", "none");
    }
}
