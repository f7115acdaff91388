// The link step: bitcode objects and archives in, one GPU image out. passes.c lists the work.
#ifndef STARTUP_TOOLCHAIN_LINK_LINK_H
#define STARTUP_TOOLCHAIN_LINK_LINK_H

#include "startup/toolchain/link/objects.h"
#include "startup/toolchain/rewrite/ir.h"

#include <llvm-c/TargetMachine.h>

struct options {
    const struct vendor *vendor;
    const char *output;
    const char *processor; // NULL unless given
    const char *features;
    struct input *inputs;
    size_t input_count;
    struct strings folders;  // -L
    struct strings required; // -u
    struct strings skipped_passes;
    bool no_startup, no_libraries, no_rewrites, relocatable, save_temps;
};

struct input {
    const char *name; // a path, or for -l what follows the flag
    bool is_library, whole_archive;
};

struct options read_options(int argc, char **argv);

// Loads the inputs and the archive members that they need, and merges them.
LLVMModuleRef load_program(const struct options *options);
// The bitcode's module. A lazy one has its symbols but no function bodies.
LLVMModuleRef parse_object(const struct options *options, const struct object *object, bool lazy);
void set_up_llvm(void);

// Whether the link step itself supplies the symbol.
bool is_linker_defined(const char *name);
void connect_entry_points(LLVMModuleRef program);
void internalize(LLVMModuleRef program);

void refuse_unsupported(LLVMModuleRef program);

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

void write_image(const struct options *options, LLVMModuleRef program,
                 LLVMTargetMachineRef machine);

#endif
