// CMake learns about a compiler by searching a linked program for text that starts with "INFO:".
// PTX spells data as numbers, so such text is repeated in a comment.
#include "startup/toolchain/link/link.h"

#include <ctype.h>
#include <string.h>

void show_probe_text(LLVMModuleRef program) {
    struct values variables = variables_of(program);
    for (size_t i = 0; i < variables.count; i++) {
        LLVMValueRef initializer = LLVMGetInitializer(variables.items[i]);
        if (!initializer || !LLVMIsAConstantDataArray(initializer))
            continue;
        size_t size, length = 0;
        const char *bytes = LLVMGetRawDataValues(initializer, &size);
        while (length < size && isprint((unsigned char)bytes[length]))
            length++;
        const char *text = formatted("//%.*s", (int)length, bytes);
        if (after_prefix(text, "//INFO:"))
            LLVMAppendModuleInlineAsm(program, text, strlen(text));
    }
}
