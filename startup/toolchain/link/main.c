// lanec-link, which clang runs in place of ld.lld (AMD) and of clang-nvlink-wrapper (NVIDIA).
#include "startup/toolchain/link/failure_status.h"
#include "startup/toolchain/link/link.h"

#include <llvm-c/BitWriter.h>
#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static image_writer *const writers[] = {[NVIDIA] = write_nvidia_image, [AMD] = write_amd_image};

static bool has_succeeded;

static void end_failed_link(void) {
    if (!has_succeeded)
        _exit(LINK_FAILED);
}

static void write_bitcode(LLVMModuleRef program, const char *path) {
    if (LLVMWriteBitcodeToFile(program, path))
        fatal("cannot write %s", path);
}

static void write_image(struct options options, LLVMModuleRef program) {
    // What has no main is for an application to load.
    LLVMValueRef main = LLVMGetNamedFunction(program, "main");
    bool is_executable = options.executable && main && !LLVMIsDeclaration(main);
    const char *output = options.output;
    if (is_executable || strcmp(output, "-") == 0)
        options.image = scratch_path("image");
    LLVMTargetMachineRef machine = choose_machine(&options, program);
    if (options.for_nvcc)
        prepare_for_nvcc(program);
    transform_program(&options, program, machine);
    if (options.for_nvcc)
        refuse_thread_locals_for_nvcc(program);
    if (options.strips)
        LLVMStripModuleDebugInfo(program);
    if (options.emits_bitcode) {
        write_bitcode(program, output);
        return;
    }
    writers[options.vendor->id](&options, program, machine);
    if (options.image != output)
        deliver_image(options.image, output, is_executable);
}

int main(int argc, char **argv) {
    at_quick_exit(end_failed_link); // first, so that it runs last
    struct options options = read_options(argc, argv);
    set_up_llvm();
    LLVMModuleRef program = load_program(&options);
    if (options.relocatable)
        write_bitcode(program, options.output);
    else
        write_image(options, program);
    has_succeeded = true;
    quick_exit(0); // tearing LLVM down takes time
}
