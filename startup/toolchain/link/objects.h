// Object files and archives of them.
#ifndef STARTUP_TOOLCHAIN_LINK_OBJECTS_H
#define STARTUP_TOOLCHAIN_LINK_OBJECTS_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN
#include "startup/toolchain/common/base.h"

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
    struct strings symbols;  // from the index of one of lanec's archives
    struct objects definers; // the member that defines each of them
};

void add_object(struct objects *list, struct object *object);
struct archive read_archive(const struct object *file);

LLVM_C_EXTERN_C_END

#endif
