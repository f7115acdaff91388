// lanec-link, which clang runs in place of ld.lld (AMD) and of clang-nvlink-wrapper (NVIDIA).
#include "startup/toolchain/link/link.h"

#include <llvm-c/BitWriter.h>
#include <stdlib.h>

static image_writer *const writers[] = {[NVIDIA] = write_nvidia_image, [AMD] = write_amd_image};

int main(int argc, char **argv) {
    struct options options = read_options(argc, argv);
    set_up_llvm();
    LLVMModuleRef program = load_program(&options);
    if (!options.relocatable) {
        LLVMTargetMachineRef machine = choose_machine(&options, program);
        transform_program(&options, program, machine);
        writers[options.vendor->id](&options, program, machine);
    } else if (LLVMWriteBitcodeToFile(program, options.output)) {
        fatal("cannot write %s", options.output);
    }
    quick_exit(0); // tearing LLVM down takes time
}
