// The link step: bitcode objects and archives in, one GPU image out. passes.c lists the work.
#ifndef STARTUP_TOOLCHAIN_LINK_LINK_H
#define STARTUP_TOOLCHAIN_LINK_LINK_H

#include "libc/internal/link_step.h"
#include "startup/toolchain/ir/ir.h"
#include "startup/toolchain/link/objects.h"
#include "startup/toolchain/workarounds/machine_code.h"

#include <llvm-c/TargetMachine.h>

struct options {
    const struct vendor *vendor;
    const char *output;
    const char *image;     // where the bare image is written: the output, or a scratch file
    const char *processor; // NULL unless given
    const char *features;
    struct input *inputs;
    size_t input_count;
    struct strings folders;  // -L
    struct strings required; // -u
    struct strings wrapped;  // --wrap
    const char *map;         // NULL unless given
    const char *soname;      // of a shared library, which is also `relocatable`; else NULL
    struct strings skipped_passes;
    const char *ptxas; // NULL unless given
    struct strings ptxas_options;
    bool no_startup, no_libraries, no_rewrites, relocatable, remarks, save_temps, executable;
    bool for_nvcc, gives_mode, emits_bitcode, strips;
    enum lanec_mode mode;
    unsigned registers; // 0 unless given
};

struct input {
    const char *name; // a path, or for -l what follows the flag
    bool is_library, whole_archive;
};

struct options read_options(int argc, char **argv);
// Each takes an option without its dashes.
bool is_ignored_option(const char *flag);
bool is_ignored_with_value(const char *flag);

extern bool warnings_are_fatal;
void warn_of(const char *text);

// Loads the inputs and the archive members that they need, and merges them.
LLVMModuleRef load_program(const struct options *options);
// Whether other objects can refer to it.
bool is_definition(LLVMValueRef global);
// The bitcode's module. A lazy one has its symbols but no function bodies.
LLVMModuleRef parse_object(const struct options *options, const struct object *object, bool lazy);
void set_up_llvm(void);
// Writes which objects were loaded, and what each defines.
void write_map(const struct options *options, struct objects loaded);
void wrap_symbols(const struct options *options, LLVMModuleRef object);

// A shared library is one object, which knows its own name and the paths of those that it needs.
void mark_shared_library(LLVMModuleRef library, const char *soname, struct strings needed);
// Returns its name, or NULL for another kind of object, and adds what it needs to the list.
const char *take_shared_marks(LLVMModuleRef object, struct strings *needed);

// Between these two, whatever goes wrong in LLVM is reported with the function's name.
void name_in_errors(LLVMValueRef function);
void stop_naming_in_errors(struct machine_function *function);

void connect_main(LLVMModuleRef program);
void define_handler_lists(LLVMModuleRef program);
void internalize(LLVMModuleRef program);
void fill_profile_table(LLVMModuleRef program);

// A chain of functions and variables, each naming the next, from one that the image exports to this
// function, which may be NULL. Empty if there is none.
struct values way_to(LLVMValueRef function);
// The places that say BRING_IN(function).
struct values bringers_of(LLVMValueRef function);
void note_throw_rules(LLVMModuleRef object);
void name_thrown_destructors(LLVMModuleRef program);
void connect_throws(LLVMModuleRef program);
void connect_signal_handlers(LLVMModuleRef program);
void choose_optional_parts(LLVMModuleRef program);
void define_facts(LLVMModuleRef program);

// Whether a program that can reach this function of libc needs workers.
bool needs_workers(const char *name);
// One that the program has, and an application launches.
bool is_own_kernel(LLVMValueRef function);
// If it will have workers, keeps the parts of libc that wide loops need.
void expect_wide_loops(const struct options *options, LLVMModuleRef program);
void settle_mode(const struct options *options, LLVMModuleRef program);
void choose_start_up(LLVMModuleRef program, enum lanec_mode mode);

// Before and after the passes.
void prepare_for_nvcc(LLVMModuleRef program);
void refuse_thread_locals_for_nvcc(LLVMModuleRef program);
// Whether it is a function that nvcc's kernels call.
bool is_for_nvcc(LLVMValueRef global);

void refuse_foreign_classes(LLVMModuleRef program);
void refuse_unsupported(LLVMModuleRef program);
void refuse_large_locals(LLVMModuleRef program);
void refuse_large_frame(LLVMValueRef function, uint64_t bytes);
void refuse_large_shared_memory(LLVMModuleRef program);

void show_probe_text(LLVMModuleRef program);

LLVMTargetMachineRef choose_machine(const struct options *options, LLVMModuleRef program);
// Makes every function be for the chosen GPU.
void retarget_functions(LLVMModuleRef program);

bool is_pass(const char *name);
void prepare_object(const struct options *options, const struct object *object);
void transform_program(const struct options *options, LLVMModuleRef program,
                       LLVMTargetMachineRef machine);
LLVMMemoryBufferRef generate_code(const struct options *options, LLVMModuleRef program,
                                  LLVMTargetMachineRef machine, LLVMCodeGenFileType type);

void limit_amd_registers(const struct options *options, LLVMModuleRef program);
void note_live_registers(struct machine_function *code);
// For the program's unit, once the code has been generated. 0 for none.
unsigned nvidia_register_limit(const struct options *options, LLVMModuleRef program);

void note_frame(struct machine_function *code);
void note_spills(struct machine_function *code);
// Once the code has been generated.
struct lanec_image_needs find_image_needs(LLVMModuleRef program);

typedef void image_writer(const struct options *options, LLVMModuleRef program,
                          LLVMTargetMachineRef machine);
image_writer write_nvidia_image, write_amd_image;
void check_stamp(const struct object *object);
void accept_code_object_version(LLVMModuleRef object);
char *mark_ptx_units(LLVMModuleRef program, const char *ptx);

// Copies an image to the output, which may be stdout, behind the lines that make it run when typed.
void deliver_image(const char *path, const char *output, bool is_executable);

void write_file(const char *path, const void *bytes, size_t size);
// In a folder that is removed when the link ends.
const char *scratch_path(const char *name);
void run_program(struct strings command);

#endif
