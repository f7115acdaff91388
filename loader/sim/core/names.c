#include "loader/sim/core/names.h"

#include <stdlib.h>
#include <string.h>

// The C++ ABI's, whose header is for C++ alone.
char *demangle(const char *symbol, char *buffer, size_t *size,
               int *status) __asm__("__cxa_demangle");

// LLVM tells copies of a function apart by suffixes such as ".2", which PTX spells "_$_2". They are
// cut off one by one, since a lambda's own name may look like one.
static char *spell(char *symbol) {
    for (char *end = strchr(symbol, '\0'); end > symbol; end--) {
        if (*end && *end != '.' && strncmp(end, "_$_", 3) != 0)
            continue;
        *end = '\0';
        char *spelled = strchr(symbol, '.') ? NULL : demangle(symbol, NULL, NULL, NULL);
        if (spelled)
            return spelled;
    }
    return NULL;
}

void sim_print_function_name(const char *symbol, FILE *out) {
    char *copy = strncmp(symbol, "_Z", 2) == 0 ? strdup(symbol) : NULL;
    char *spelled = copy ? spell(copy) : NULL;
    free(copy);
    fputs(spelled ? spelled : symbol, out);
    free(spelled);
}
