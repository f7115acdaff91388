// The link step: bitcode objects and archives in, one GPU image out. main.c shows the stages.
#ifndef STARTUP_TOOLCHAIN_LINK_LINK_H
#define STARTUP_TOOLCHAIN_LINK_LINK_H

#include "startup/toolchain/rewrite/ir.h"

#include <llvm-c/TargetMachine.h>

struct options {
    bool nvptx;
    const char *output;
    const char *processor; // NULL unless given
    const char *features;
    struct input *inputs;
    size_t input_count;
    struct strings folders;  // -L
    struct strings required; // -u
    bool no_startup, no_libraries, no_rewrites, relocatable, save_temps;
};

struct input {
    const char *name; // a path, or for -l what follows the flag
    bool is_library, whole_archive;
};

// An object file, by itself or in an archive.
struct object {
    const char *name;
    const char *bytes;
    size_t size;
    bool from_lanec; // its definitions yield to the user's
    LLVMModuleRef module;
};

struct objects {
    struct object **items;
    size_t count;
};

struct archive {
    struct objects members;
    struct strings symbols;  // from the archive's index, if it has one
    struct objects definers; // the member that defines each of them
};

struct options read_options(int argc, char **argv);

void add_object(struct objects *list, struct object *object);
bool is_archive(const struct object *file);
struct archive read_archive(const struct object *file);

// Loads the inputs and the archive members that they need, and merges them.
LLVMModuleRef load_program(const struct options *options, void (*prepare)(const struct object *));
// The bitcode's module. A lazy one has its symbols but no function bodies.
LLVMModuleRef parse_object(const struct options *options, const struct object *object, bool lazy);
void set_up_llvm(void);

// Whether the link step itself supplies the symbol.
bool is_linker_defined(const char *name);
void connect_entry_points(LLVMModuleRef program);
void internalize(LLVMModuleRef program);

void refuse_unsupported(LLVMModuleRef program);

void show_probe_text(LLVMModuleRef program);

// Picks the GPU, and makes every function of the program be for it.
LLVMTargetMachineRef choose_machine(const struct options *options, LLVMModuleRef program);
void write_image(const struct options *options, LLVMModuleRef program,
                 LLVMTargetMachineRef machine);

#endif
