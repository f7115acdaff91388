// Which GPU the image is for: the one asked for, else the one that the objects were compiled for,
// else a default.
#include "startup/toolchain/common/nvptx.h"
#include "startup/toolchain/link/link.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

// The kernel driver gives each GPU's version as major * 10000 + minor * 100 + stepping.
static const char *installed_amd_gpu(void) {
    static const char key[] = "gfx_target_version ";
    glob_t nodes = {0};
    glob("/sys/class/kfd/kfd/topology/nodes/*/properties", 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        const char *text = read_file(nodes.gl_pathv[i], &(size_t){0});
        const char *line = text ? strstr(text, key) : NULL;
        unsigned long version = line ? strtoul(line + strlen(key), NULL, 10) : 0;
        if (version)
            return formatted("gfx%lu%lx%lx", version / 10000, version / 100 % 100, version % 100);
    }
    return NULL;
}

static unsigned long nvidia_generation(const char *processor) {
    return strtoul(processor + strcspn(processor, "0123456789"), NULL, 10);
}

struct gpu {
    const char *processor, *features;
};

static struct gpu choose_gpu(const struct options *options, struct values functions) {
    const char *features = options->features ? options->features : "";
    if (options->processor)
        return (struct gpu){options->processor, features};
    for (size_t i = 0; i < functions.count; i++) {
        const char *processor = string_attribute(functions.items[i], "target-cpu");
        if (processor && strcmp(processor, NVPTX_BASE_PROCESSOR) != 0)
            return (struct gpu){processor, string_attribute(functions.items[i], "target-features")};
    }
    if (options->nvptx)
        return (struct gpu){NVPTX_BASE_PROCESSOR, features};
    const char *installed = installed_amd_gpu();
    return (struct gpu){installed ? installed : "gfx942", features};
}

static void set_string_attribute(LLVMValueRef function, const char *key, const char *value) {
    LLVMAddAttributeAtIndex(function, FUNCTION_INDEX,
                            LLVMCreateStringAttribute(ir_context(), key, (unsigned)strlen(key),
                                                      value, (unsigned)strlen(value)));
}

// Functions whose attributes agree can be inlined into each other. "no-builtins" also keeps the
// optimiser from inventing calls to library functions that were not linked.
static void retarget(LLVMValueRef function, struct gpu gpu) {
    set_string_attribute(function, "target-cpu", gpu.processor);
    set_string_attribute(function, "target-features", gpu.features);
    set_string_attribute(function, "no-builtins", "");
    set_string_attribute(function, "frame-pointer", "none");
}

LLVMTargetMachineRef choose_machine(const struct options *options, LLVMModuleRef program) {
    if (options->nvptx) {
        LLVMInitializeNVPTXTargetInfo();
        LLVMInitializeNVPTXTarget();
        LLVMInitializeNVPTXTargetMC();
        LLVMInitializeNVPTXAsmPrinter();
    } else {
        LLVMInitializeAMDGPUTargetInfo();
        LLVMInitializeAMDGPUTarget();
        LLVMInitializeAMDGPUTargetMC();
        LLVMInitializeAMDGPUAsmPrinter();
        LLVMInitializeAMDGPUAsmParser();
    }
    struct values functions = functions_of(program);
    struct gpu gpu = choose_gpu(options, functions);
    if (options->nvptx &&
        nvidia_generation(gpu.processor) < nvidia_generation(NVPTX_BASE_PROCESSOR))
        fatal("%s is too old; lanec needs " NVPTX_BASE_PROCESSOR " or later", gpu.processor);
    if (!gpu.features)
        gpu.features = "";
    // libc and the loader tell AMD's families apart by their lane count.
    if (after_prefix(gpu.processor, "gfx1") && strstr(gpu.features, "+wavefrontsize64"))
        fatal("lanec runs %s with 32 lanes only; leave out -mwavefrontsize64", gpu.processor);
    // With 16-bit registers, LLVM 22 sometimes copies only half of a 32-bit value.
    if (after_prefix(gpu.processor, "gfx11") || after_prefix(gpu.processor, "gfx12"))
        gpu.features = formatted("%s%s-real-true16", gpu.features, *gpu.features ? "," : "");
    for (size_t i = 0; i < functions.count; i++)
        if (!LLVMIsDeclaration(functions.items[i]))
            retarget(functions.items[i], gpu);
    LLVMTargetRef target = LLVMGetTargetFromName(options->nvptx ? "nvptx64" : "amdgcn");
    return LLVMCreateTargetMachine(
        target, LLVMGetTarget(program), gpu.processor, gpu.features, LLVMCodeGenLevelDefault,
        options->nvptx ? LLVMRelocDefault : LLVMRelocPIC, LLVMCodeModelDefault);
}
