// C allows a few names that PTX reserves.
#include "startup/toolchain/rewrite/rewrites.h"

#include <string.h>

void avoid_reserved_names(LLVMModuleRef program) {
    static const char *const reserved[] = {"WARP_SZ", "_", "function_name", "inlined_at"};
    struct values globals = globals_of(program);
    for (size_t i = 0; i < globals.count; i++) {
        LLVMValueRef global = globals.items[i];
        if (is_local(global) && is_one_of(name_of(global), reserved, COUNT(reserved))) {
            const char *name = formatted("%s$", name_of(global));
            LLVMSetValueName2(global, name, strlen(name));
        }
    }
}
