// lanec-link, which clang runs in place of ld.lld (AMD) and of clang-nvlink-wrapper (NVIDIA).
#include "startup/toolchain/link/link.h"
#include "startup/toolchain/rewrite/rewrites.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>

// Each object was optimised when it was compiled. What is left is to inline across objects, and to
// tidy up after that. Functions compiled at -O0 are skipped.
// instsimplify removes the one-way phis that licm leaves: one of null crashes the NVPTX back end.
static const char across_objects[] =
    "ipsccp,globalopt,deadargelim,"
    "cgscc(inline,function-attrs,function(sroa,early-cse<memssa>,"
    "instcombine<no-verify-fixpoint>,simplifycfg)),"
    "globalopt,function(loop-mssa(licm),instsimplify,dse,adce),rpo-function-attrs,globaldce";

static struct options options;

static void run_passes(LLVMModuleRef program, LLVMTargetMachineRef machine, const char *passes) {
    LLVMErrorRef error = LLVMRunPasses(program, passes, machine, LLVMCreatePassBuilderOptions());
    if (error)
        fatal("%s", LLVMGetErrorMessage(error));
}

static void prepare_object(const struct object *object) {
    if (options.relocatable)
        return;
    lower_memory_intrinsics(object->module);
    if (options.no_rewrites)
        return;
    lower_math_intrinsics(object->module);
    if (object->from_lanec)
        return;
    lower_computed_gotos(object->module);
    lower_cpu_builtins(object->module);
    lower_empty_assembly(object->module);
    guard_stack_atomics(object->module);
    fence_ordered_atomics(object->module);
}

static void rewrite_before_optimising(LLVMModuleRef program) {
    repair_mismatched_calls(program);
    lower_setjmp(program);
}

static void rewrite_after_optimising(LLVMModuleRef program) {
    lower_thread_locals(program);
    lower_dynamic_stack(program);
    keep_repeated_allocas(program);
    wrap_odd_integers(program);
    break_initializer_cycles(program);
    avoid_reserved_names(program);
}

static void build_image(LLVMModuleRef program) {
    resolve_aliases(program);
    connect_entry_points(program);
    internalize(program);
    if (!options.no_rewrites)
        rewrite_before_optimising(program);
    LLVMTargetMachineRef machine = choose_machine(&options, program);
    run_passes(program, machine, "globaldce");
    refuse_unsupported(program);
    drop_unused_float_formatter(program);
    run_passes(program, machine, "globaldce");
    run_passes(program, machine, across_objects);
    if (!options.no_rewrites)
        rewrite_after_optimising(program);
    // The attributor finds the hidden arguments that each function can do without.
    run_passes(program, machine, options.nvptx ? "globaldce" : "globaldce,amdgpu-attributor");
    show_probe_text(program);
    char *problem;
    if (options.save_temps &&
        LLVMPrintModuleToFile(program, formatted("%s.ll", options.output), &problem))
        fatal("cannot write %s.ll: %s", options.output, problem);
    if (LLVMVerifyModule(program, LLVMReturnStatusAction, &problem))
        fatal("the linked program is not valid: %s", problem);
    write_image(&options, program, machine);
}

int main(int argc, char **argv) {
    options = read_options(argc, argv);
    set_up_llvm();
    LLVMModuleRef program = load_program(&options, prepare_object);
    if (!options.relocatable)
        build_image(program);
    else if (LLVMWriteBitcodeToFile(program, options.output))
        fatal("cannot write %s", options.output);
    _Exit(0); // tearing LLVM down takes time
}
