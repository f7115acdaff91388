// -Map and --wrap.
#include "startup/toolchain/link/link.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

void write_map(const struct options *options, struct objects loaded) {
    FILE *map = fopen(options->map, "w");
    for (size_t i = 0; map && i < loaded.count; i++) {
        fprintf(map, "%s\n", loaded.items[i]->name);
        struct values globals = globals_of(loaded.items[i]->module);
        for (size_t j = 0; j < globals.count; j++)
            if (is_definition(globals.items[j]))
                fprintf(map, "    %s\n", name_of(globals.items[j]));
    }
    if (!map || fclose(map) != 0)
        fatal("cannot write %s: %s", options->map, strerror(errno));
}

static LLVMValueRef global_named(LLVMModuleRef object, const char *name) {
    LLVMValueRef function = LLVMGetNamedFunction(object, name);
    return function ? function : LLVMGetNamedGlobal(object, name);
}

// As in ld, only what the object leaves undefined is redirected.
static void redirect(LLVMModuleRef object, const char *from, const char *to) {
    LLVMValueRef reference = global_named(object, from), target = global_named(object, to);
    if (!reference || !LLVMIsDeclaration(reference))
        return;
    if (!target) {
        LLVMSetValueName2(reference, to, strlen(to));
        return;
    }
    LLVMReplaceAllUsesWith(reference, LLVMConstPointerCast(target, LLVMTypeOf(reference)));
    (LLVMIsAFunction(reference) ? LLVMDeleteFunction : LLVMDeleteGlobal)(reference);
}

void wrap_symbols(const struct options *options, LLVMModuleRef object) {
    for (size_t i = 0; i < options->wrapped.count; i++) {
        const char *name = options->wrapped.items[i];
        // What clang knew of the function, such as that it writes no memory, need not hold now.
        LLVMValueRef function = LLVMGetNamedFunction(object, name);
        if (function && LLVMIsDeclaration(function)) {
            LLVMRemoveEnumAttributeAtIndex(function, FUNCTION_INDEX, attribute_kind("memory"));
            struct values calls = calls_to(function);
            for (size_t j = 0; j < calls.count; j++)
                LLVMRemoveCallSiteEnumAttribute(calls.items[j], FUNCTION_INDEX,
                                                attribute_kind("memory"));
        }
        redirect(object, name, formatted("__wrap_%s", name));
        redirect(object, formatted("__real_%s", name), name);
    }
}
