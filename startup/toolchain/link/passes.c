// Every pass of the link step, in the order in which they run.
#include "startup/toolchain/ir/library.h"
#include "startup/toolchain/ir/optimiser.h"
#include "startup/toolchain/ir/rewrites.h"
#include "startup/toolchain/link/emit.h"
#include "startup/toolchain/link/link.h"
#include "startup/toolchain/runtime/instances.h"
#include "startup/toolchain/runtime/lent_arguments.h"
#include "startup/toolchain/runtime/loop_passes.h"
#include "startup/toolchain/runtime/wide_code.h"
#include "startup/toolchain/workarounds/workarounds.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Support.h>
#include <string.h>

enum stage {
    // Before symbols are resolved, so these may add calls into the libraries.
    EVERY_OBJECT,
    USERS_OBJECTS,
    LIBRARY_OBJECTS,
    WHOLE_PROGRAM,
    BACK_END,
    // Options of the back end, and fixes within its selection of instructions.
    SELECTION,
};

enum { ON_NVIDIA = 1 << NVIDIA, ON_AMD = 1 << AMD, ON_BOTH = ON_NVIDIA | ON_AMD };

// --no-rewrites leaves out the second kind. --remarks and --mode=ensemble ask for the others.
enum need { ALWAYS, REWRITE, REMARK, ENSEMBLE };

struct pass {
    const char *name; // for --skip-pass
    enum stage stage;
    unsigned vendors;
    enum need need;
    // One of these.
    void (*run)(LLVMModuleRef module);
    void (*run_with_options)(const struct options *options, LLVMModuleRef module);
    void (*run_for_machine)(LLVMModuleRef module, LLVMTargetMachineRef machine);
    const char *llvm_passes;
    struct hook hook;
    const char *llvm_option;
    struct selection_fix fix;
};

// Each object was optimised when it was compiled. What is left is to inline across objects, and to
// tidy up after that. Functions compiled at -O0 are skipped.
static const char across_objects[] =
    "globaldce,ipsccp,globalopt,deadargelim,"
    "cgscc(inline,function-attrs,function(sroa,early-cse<memssa>,"
    "instcombine<no-verify-fixpoint>,simplifycfg)),"
    "globalopt,function(loop-mssa(licm),instsimplify,dse,adce),rpo-function-attrs,globaldce";

// The file that defines a pass says what it is for. A comment here says why it stands where it
// does.
static const struct pass passes[] = {
    {"mark-library", LIBRARY_OBJECTS, ON_BOTH, ALWAYS, .run = mark_library_code},
    {"throw-rules", EVERY_OBJECT, ON_BOTH, ALWAYS, .run = note_throw_rules},
    {"stand-ins", LIBRARY_OBJECTS, ON_BOTH, ENSEMBLE, .run = mark_for_instances},
    {"merged-atomics", LIBRARY_OBJECTS, ON_BOTH, REWRITE, .run = leave_atomics_unmerged},
    // Before large-values, which would leave such a call a pointer into a frame that is gone.
    {"tail-calls", USERS_OBJECTS, ON_BOTH, REWRITE, .run = lower_tail_calls},
    // For objects of clang's CUDA and HIP modes, which have not met the plugin.
    {"large-values", USERS_OBJECTS, ON_BOTH, ALWAYS, .run = pass_large_values_in_memory},
    // After those two, which add copies.
    {"memory-intrinsics", EVERY_OBJECT, ON_BOTH, ALWAYS, .run = lower_memory_intrinsics},
    {"math-intrinsics", EVERY_OBJECT, ON_BOTH, REWRITE, .run = lower_math_intrinsics},
    {"long-division", EVERY_OBJECT, ON_BOTH, REWRITE, .run = lower_long_divisions},
    {"computed-goto", USERS_OBJECTS, ON_BOTH, REWRITE, .run = lower_computed_gotos},
    {"cpu-builtins", USERS_OBJECTS, ON_BOTH, REWRITE, .run = lower_cpu_builtins},
    {"empty-assembly", USERS_OBJECTS, ON_BOTH, REWRITE, .run = lower_empty_assembly},
    // Before the other two, which need not touch what is done under a lock.
    {"wide-atomics", USERS_OBJECTS, ON_BOTH, REWRITE, .run = lock_wide_atomics},
    {"stack-atomics", USERS_OBJECTS, ON_BOTH, REWRITE, .run = guard_stack_atomics},
    // After stack-atomics, whose plain versions need no fences.
    {"ordered-atomics", USERS_OBJECTS, ON_NVIDIA, REWRITE, .run = fence_ordered_atomics},
    {"subnormal-atomics", USERS_OBJECTS, ON_NVIDIA, REWRITE, .run = keep_subnormals_in_atomics},

    // While an alias still has its own name.
    {"stand-ins", WHOLE_PROGRAM, ON_BOTH, ENSEMBLE, .run = use_stand_ins},
    // Early, so that the rest see what each call really calls.
    {"aliases", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = resolve_aliases},
    {"plain-thread-locals", WHOLE_PROGRAM, ON_BOTH, ENSEMBLE, .run = make_thread_locals_plain},
    {"main", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = connect_main},
    {"handler-lists", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = define_handler_lists},
    // Before the twins that it calls are dropped as dead.
    {"ignored-results", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = mark_ignored_results},
    {"internalize", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = internalize},
    {"thrown-destructors", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = name_thrown_destructors},
    // The passes that follow know no invoke, and LLVM's would believe that C cannot be unwound.
    {"exceptions", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = connect_throws},
    // Before mismatched-calls, which would make such a call look right.
    {"foreign-classes", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = refuse_foreign_classes},
    // Before the optimiser, which takes such a call for dead code, and setjmp for a plain call.
    {"mismatched-calls", WHOLE_PROGRAM, ON_BOTH, REWRITE, .run = repair_mismatched_calls},
    // Before anything asks which of libc's functions the program can reach.
    {"openmp-roles", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = choose_openmp_roles},
    {"explain-openmp", WHOLE_PROGRAM, ON_BOTH, REMARK, .run = explain_openmp_loops},
    // Before the function that it calls is dropped as dead.
    {"synced-kernels", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = announce_synced_kernels},
    {"signal-handlers", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = connect_signal_handlers},
    // Before anything asks which parts of libc are in use.
    {"wide-loops", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run_with_options = expect_wide_loops},
    {"optional-parts", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = choose_optional_parts},
    {"facts", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = define_facts},
    {"checked-printing", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = find_checked_printing},
    {"mode", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run_with_options = settle_mode},
    // Before any loop is made wide, since no jump can leave one.
    {"signal-polls", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = add_polls_that_may_jump},
    {"setjmp", WHOLE_PROGRAM, ON_BOTH, REWRITE, .run = lower_setjmp},
    {"leave-frames", WHOLE_PROGRAM, ON_BOTH, REWRITE, .run = leave_frames},
    // After mismatched-calls, which makes variadic calls of old-style ones.
    {"variadic-slots", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = widen_variadic_arguments},
    // So that code which is never called is not refused, and keeps nothing alive.
    {"dead-code", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .llvm_passes = "globaldce"},
    {"instance-facts", WHOLE_PROGRAM, ON_BOTH, ENSEMBLE, .run = find_instance_facts},
    {"waiting-functions", WHOLE_PROGRAM, ON_AMD, ALWAYS, .run = find_waiting_functions},
    // While a comparison's locals are still its own.
    {"pure-comparisons", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = find_pure_comparisons},
    {"lent-arguments", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = copy_lent_arguments},
    // After leave-frames, so that a frame is left by a return. Before libc's locals are inlined.
    {"shareable-stack", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = use_shareable_stack},
    // After shareable-stack, to which a kernel would then seem to have a server.
    {"ending-polls", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = poll_for_endings},
    {"dead-code", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .llvm_passes = "globaldce"},
    // Before libc's loops, which may hold its locks, are inlined.
    {"signal-polls", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = mark_signal_polls},
    // After every pass that adds functions.
    {"retarget", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = retarget_functions},
    // Before inlining, while each function still has the user's name for it.
    {"unsupported", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = refuse_unsupported},
    {"large-locals", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = refuse_large_locals},
    {"float-formatter", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = drop_unused_float_formatter},
    {"parallel-for", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = mark_parallel_for_bodies},
    {"library-apart", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = keep_library_apart},
    // Before the optimiser, which is slow on them too, and while libc's code is still apart.
    {"large-functions", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = limit_function_sizes},
    {"wide-loops", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = prepare_wide_loops},
    {"optimise", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .llvm_passes = across_objects},
    // Once calls are inlined, and large arrays are on the shareable stack.
    {"wide-loops", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run_for_machine = widen_loops},
    {"explain-loops", WHOLE_PROGRAM, ON_BOTH, REMARK, .run = explain_loops},
    {"held-loops", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run_for_machine = release_held_loops},
    // From here on the optimiser would undo the work, or could make more of it.
    {"profile-table", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = fill_profile_table},
    // After every pass that asks what a loop does.
    {"signal-polls", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = add_signal_polls},
    {"library-calls", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = make_library_calls_direct},
    // The optimiser has found what is never written. An atomic on a variable is still unmerged.
    {"instance-variables", WHOLE_PROGRAM, ON_BOTH, ENSEMBLE, .run = give_instances_variables},
    // Or else the attributor would convert each address just before its use.
    {"instance-variables", WHOLE_PROGRAM, ON_AMD, ENSEMBLE,
     .llvm_passes = "function(infer-address-spaces)"},
    {"merged-atomics", WHOLE_PROGRAM, ON_BOTH, REWRITE, .run = merge_atomics},
    {"funnel-shifts", WHOLE_PROGRAM, ON_BOTH, REWRITE, .run = expand_odd_funnel_shifts},
    {"thread-locals", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = lower_thread_locals},
    {"variable-ends", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = define_variable_ends},
    {"retarget", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = retarget_functions},
    // Once the calls are those that will run, and while an allocation still has its own size.
    {"stack-checks", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = check_growing_stacks},
    // After every pass that adds a way for an instance to end.
    {"leave-instances", WHOLE_PROGRAM, ON_BOTH, ENSEMBLE, .run = let_instances_leave},
    {"dynamic-stack", WHOLE_PROGRAM, ON_AMD, REWRITE, .run = lower_dynamic_stack},
    {"repeated-alloca", WHOLE_PROGRAM, ON_NVIDIA, REWRITE, .run = keep_repeated_allocas},
    {"restored-stacks", WHOLE_PROGRAM, ON_NVIDIA, REWRITE, .run = keep_loads_before_restores},
    {"odd-integers", WHOLE_PROGRAM, ON_NVIDIA, REWRITE, .run = wrap_odd_integers},
    {"vector-initializers", WHOLE_PROGRAM, ON_NVIDIA, ALWAYS, .run = spell_out_vector_initializers},
    {"initializer-cycles", WHOLE_PROGRAM, ON_NVIDIA, REWRITE, .run = break_initializer_cycles},
    {"ptx-names", WHOLE_PROGRAM, ON_NVIDIA, ALWAYS, .run = avoid_reserved_names},
    {"dead-code", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .llvm_passes = "globaldce"},
    {"exact-definitions", WHOLE_PROGRAM, ON_AMD, ALWAYS, .run = make_definitions_exact},
    {"no-recursion", WHOLE_PROGRAM, ON_AMD, ALWAYS, .run = mark_functions_outside_cycles},
    // Finds the hidden arguments that each function can do without, so after all that uses them.
    {"attributor", WHOLE_PROGRAM, ON_AMD, ALWAYS, .llvm_passes = "amdgpu-attributor"},
    // After the attributor, to which a function that names shared memory needs a hidden argument.
    {"stack-limit", WHOLE_PROGRAM, ON_AMD, ALWAYS, .run = place_stack_limit},
    // Once nothing more adds or drops a variable.
    {"shared-memory", WHOLE_PROGRAM, ON_BOTH, ALWAYS, .run = refuse_large_shared_memory},
    // After the attributor, which sets limits of its own.
    {"amd-registers", WHOLE_PROGRAM, ON_AMD, ALWAYS, .run_with_options = limit_amd_registers},
    // Once no more calls or addresses come or go.
    {"pointer-targets", WHOLE_PROGRAM, ON_NVIDIA, ALWAYS, .run = show_pointer_targets},
    // After the last retarget.
    {"three-input-logic", WHOLE_PROGRAM, ON_AMD, ALWAYS, .run = forgo_three_input_logic},
    {"probe-text", WHOLE_PROGRAM, ON_NVIDIA, ALWAYS, .run = show_probe_text},

    {"constant-pointers", BACK_END, ON_NVIDIA, ALWAYS,
     .hook = {"Infer address spaces", .on_ir = hide_constant_pointers}},
    {"float-atomics", BACK_END, ON_AMD, ALWAYS,
     .hook = {"AMDGPU atomic optimizations", .on_ir = hide_float_atomics}},
    {"float-atomics", BACK_END, ON_AMD, ALWAYS,
     .hook = {"Expand Atomic instructions", .on_ir = reveal_float_atomics}},
    {"idle-atomics", BACK_END, ON_AMD, ALWAYS,
     .hook = {"Expand Atomic instructions", .on_ir = keep_idle_atomics}},
    {"wrapping-offsets", BACK_END, ON_BOTH, ALWAYS,
     .hook = {"Split GEPs to a variadic base and a constant offset for better CSE",
              .on_ir = hide_wrapping_offsets}},
    {"wrapping-strides", BACK_END, ON_BOTH, ALWAYS,
     .hook = {"Straight line strength reduction", .on_ir = hide_extended_indexes}},
    {"fractions", BACK_END, ON_AMD, ALWAYS,
     .hook = {"AMDGPU IR optimizations", .on_ir = keep_fractions_of_infinity}},
    {"branch-results", BACK_END, ON_AMD, ALWAYS,
     .hook = {"Structurize control flow", .on_ir = pin_branch_results}},
    // After the back end has added locals of its own, for variadic calls.
    {"even-locals", BACK_END, ON_AMD, ALWAYS,
     .hook = {"Insert stack protectors", .on_ir = give_locals_even_addresses}},
    {"zero-selects", BACK_END, ON_BOTH, ALWAYS,
     .hook = {"Insert stack protectors", .on_ir = keep_selects_of_zeros}},
    {"one-bit-conversions", BACK_END, ON_NVIDIA, ALWAYS,
     .hook = {"Insert stack protectors", .on_ir = compare_for_one_bit}},
    {"large-loads", BACK_END, ON_NVIDIA, ALWAYS,
     .hook = {"Insert stack protectors", .on_ir = keep_large_loads}},
    // The back end takes one function at a time from here to its end.
    {"name-errors", BACK_END, ON_BOTH, ALWAYS,
     .hook = {"Insert stack protectors", .on_ir = name_in_errors}},
    {"loop-exits", BACK_END, ON_AMD, ALWAYS,
     .hook = {"SI Fold Operands", .on_machine_code = hide_values_after_loops}},
    {"sub-word-operands", BACK_END, ON_AMD, ALWAYS, .hook = {.before = sub_word_pass}},
    {"loop-exits", BACK_END, ON_AMD, ALWAYS,
     .hook = {"SI Shrink Instructions", .on_machine_code = reveal_values_after_loops}},
    // After the last folding of operands, and while there can still be new registers.
    {"stack-addresses", BACK_END, ON_AMD, ALWAYS,
     .hook = {"Detect Dead Lanes", .on_machine_code = compute_stack_addresses_apart}},
    // Each call now says which registers its callee overwrites.
    {"base-pointers", BACK_END, ON_AMD, ALWAYS,
     .hook = {"Detect Dead Lanes", .on_machine_code = keep_base_pointer}},
    {"wide-tuples", BACK_END, ON_AMD, ALWAYS,
     .hook = {"Detect Dead Lanes", .on_machine_code = keep_tuples_short}},
    {"late-spills", BACK_END, ON_AMD, ALWAYS,
     .hook = {"Detect Dead Lanes", .on_machine_code = spill_while_live}},
    {"looped-spills", BACK_END, ON_AMD, ALWAYS,
     .hook = {"SI Pre-allocate WWM Registers", .on_live_ranges = keep_spills_across_rounds}},
    {"check-spills", BACK_END, ON_AMD, ALWAYS,
     .hook = {"SI Lower WWM Copies", .on_live_ranges = check_spills}},
    // After the last allocation of registers, and before slots are shared.
    {"whole-wave-spills", BACK_END, ON_AMD, ALWAYS,
     .hook = {"AMDGPU Mark Last Scratch Load", .on_live_ranges = keep_whole_wave_spills_apart}},
    {"check-conditions", BACK_END, ON_AMD, ALWAYS,
     .hook = {"Prologue/Epilogue Insertion & Frame Finalization",
              .on_machine_code = note_conditions}},
    {"check-conditions", BACK_END, ON_AMD, ALWAYS,
     .hook = {"Machine Late Instructions Cleanup Pass", .on_machine_code = check_conditions}},
    {"ordering-waits", BACK_END, ON_AMD, ALWAYS,
     .hook = {"SI insert wait instructions", .on_machine_code = keep_ordering_waits}},
    {"live-conditions", BACK_END, ON_AMD, ALWAYS,
     .hook = {"SI peephole optimizations", .on_machine_code = keep_live_conditions}},
    {"frames", BACK_END, ON_NVIDIA, ALWAYS,
     .hook = {"NVPTX Assembly Printer", .on_machine_code = note_frame}},
    {"spills", BACK_END, ON_NVIDIA, ALWAYS,
     .hook = {"NVPTX Assembly Printer", .on_machine_code = note_spills}},
    {"live-registers", BACK_END, ON_NVIDIA, ALWAYS,
     .hook = {"NVPTX Assembly Printer", .on_machine_code = note_live_registers}},
    {"resource-counts", BACK_END, ON_AMD, ALWAYS,
     .hook = {"AMDGPU Assembly Printer", .on_machine_code = fold_counts_of_callees}},
    {"frames", BACK_END, ON_AMD, ALWAYS,
     .hook = {"AMDGPU Assembly Printer", .on_machine_code = note_frame}},
    {"name-errors", BACK_END, ON_BOTH, ALWAYS,
     .hook = {"Free MachineFunction", .on_machine_code = stop_naming_in_errors}},

    {"long-branches", SELECTION, ON_AMD, ALWAYS, .llvm_option = reserve_nothing_for_branches},
    {"empty-masks", SELECTION, ON_AMD, ALWAYS, .llvm_option = restore_every_mask},
    {"narrow-division", SELECTION, ON_AMD, ALWAYS, .llvm_option = divide_in_selection},
    {"narrow-division", SELECTION, ON_AMD, ALWAYS, .fix.on_lowering = widen_narrow_division},
    {"private-loads", SELECTION, ON_AMD, ALWAYS, .fix.diverges = may_read_private_stack},
    {"product-masks", SELECTION, ON_AMD, ALWAYS, .fix.on_combine = keep_masks_of_products},
    {"dot-products", SELECTION, ON_AMD, ALWAYS, .fix.on_combine = forgo_dot_products},
    {"byte-permutes", SELECTION, ON_AMD, ALWAYS, .fix.on_combine = forgo_byte_permutes},
    {"carries", SELECTION, ON_AMD, ALWAYS, .fix.on_combine = keep_carries_apart},
    {"glued-carries", SELECTION, ON_AMD, ALWAYS, .fix.on_target = forgo_glued_carries},
    {"nan-selects", SELECTION, ON_AMD, ALWAYS, .fix.on_combine = keep_constant_for_nan},
    {"zero-minus", SELECTION, ON_AMD, ALWAYS, .fix.on_combine = keep_subtraction_from_zero},
    {"half-products", SELECTION, ON_AMD, ALWAYS,
     .fix.on_combine = keep_product_apart_from_rounding},
    {"sign-copies", SELECTION, ON_AMD, ALWAYS, .fix.on_lowering = copy_signs_one_by_one},
    {"medians", SELECTION, ON_AMD, ALWAYS, .fix.on_combine = keep_medians_of_nans},
    {"upper-halves", SELECTION, ON_AMD, ALWAYS, .fix.on_combine = clear_upper_halves},
    {"negative-zero-pairs", SELECTION, ON_AMD, ALWAYS,
     .fix.on_combine = keep_negative_zero_in_pair},
    {"nan-signs", SELECTION, ON_NVIDIA, ALWAYS, .fix.on_combine = keep_bits_of_nans},
    {"sign-shifts", SELECTION, ON_NVIDIA, ALWAYS, .fix.on_combine = keep_shift_to_sign},
};

bool is_pass(const char *name) {
    for (size_t i = 0; i < COUNT(passes); i++)
        if (strcmp(name, passes[i].name) == 0)
            return true;
    return false;
}

static bool is_due(const struct options *options, const struct pass *pass, enum stage stage) {
    return pass->stage == stage && pass->vendors & 1u << options->vendor->id &&
           !(pass->need == REWRITE && options->no_rewrites) &&
           (pass->need != REMARK || options->remarks) &&
           (pass->need != ENSEMBLE || options->mode == LANEC_MODE_ENSEMBLE) &&
           !is_one_of(pass->name, options->skipped_passes.items, options->skipped_passes.count);
}

static void run_pass(const struct options *options, const struct pass *pass, LLVMModuleRef module,
                     LLVMTargetMachineRef machine) {
    if (pass->run)
        pass->run(module);
    else if (pass->run_with_options)
        pass->run_with_options(options, module);
    else if (pass->run_for_machine)
        pass->run_for_machine(module, machine);
    else
        run_llvm_passes(module, pass->llvm_passes, machine);
}

void prepare_object(const struct options *options, const struct object *object) {
    for (const struct pass *pass = passes; pass < passes + COUNT(passes); pass++)
        if (is_due(options, pass, EVERY_OBJECT) ||
            is_due(options, pass, object->from_lanec ? LIBRARY_OBJECTS : USERS_OBJECTS))
            run_pass(options, pass, object->module, NULL);
}

static bool is_valid(LLVMModuleRef program, char **problem) {
    return !LLVMVerifyModule(program, LLVMReturnStatusAction, problem);
}

void transform_program(const struct options *options, LLVMModuleRef program,
                       LLVMTargetMachineRef machine) {
    char *problem = NULL;
    // On AMD clang gives _Thread_local a form that is not valid until it has been lowered.
    bool was_valid = false;
    for (const struct pass *pass = passes; pass < passes + COUNT(passes); pass++) {
        if (!is_due(options, pass, WHOLE_PROGRAM))
            continue;
        run_pass(options, pass, program, machine);
        if (IS_CHECKED_BUILD && is_valid(program, &problem))
            was_valid = true;
        else if (was_valid)
            fatal("invariant broken: the pass %s keeps the program valid: %s", pass->name, problem);
    }
    if (options->save_temps &&
        LLVMPrintModuleToFile(program, formatted("%s.ll", options->output), &problem))
        fatal("cannot write %s.ll: %s", options->output, problem);
    if (!is_valid(program, &problem))
        fatal("the linked program is not valid: %s", problem);
}

LLVMMemoryBufferRef generate_code(const struct options *options, LLVMModuleRef program,
                                  LLVMTargetMachineRef machine, LLVMCodeGenFileType type) {
    struct hook hooks[COUNT(passes)];
    size_t count = 0;
    for (const struct pass *pass = passes; pass < passes + COUNT(passes); pass++)
        if (is_due(options, pass, BACK_END))
            hooks[count++] = pass->hook;
        else if (is_due(options, pass, SELECTION) && pass->llvm_option)
            LLVMParseCommandLineOptions(2, (const char *[]){"lanec", pass->llvm_option}, "");
        else if (is_due(options, pass, SELECTION))
            add_selection_fix(machine, program, pass->fix);
    return emit_code(machine, program, type, hooks, count);
}
