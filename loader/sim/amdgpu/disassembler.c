#include "loader/sim/amdgpu/disassembler.h"

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <pthread.h>
#include <string.h>

static void register_target(void) {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
}

struct disassembler *disassembler_create(const struct gpu_model *gpu, uint32_t lane_count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_target);
    const char *features = lane_count == 64 ? "+wavefrontsize64" : "+wavefrontsize32";
    return LLVMCreateDisasmCPUFeatures("amdgcn-amd-amdhsa", gpu->name, features, NULL, 0, NULL,
                                       NULL);
}

void disassembler_destroy(struct disassembler *disassembler) {
    LLVMDisasmDispose(disassembler);
}

uint32_t disassemble(struct disassembler *disassembler, unsigned char *code, size_t available,
                     char text[INSTRUCTION_TEXT_CAPACITY]) {
    size_t size =
        LLVMDisasmInstruction(disassembler, code, available, 0, text, INSTRUCTION_TEXT_CAPACITY);
    if (size && text[0] == '\t')
        memmove(text, text + 1, strlen(text));
    return (uint32_t)size;
}
