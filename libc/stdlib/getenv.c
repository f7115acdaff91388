#include "libc/stdlib/variables.h"
#include <stdlib.h>

char *getenv(const char *name) {
    size_t length = strlen(name);
    for (char **entry = current_variables(); entry && *entry; entry++)
        if (defines(*entry, name, length))
            return *entry + length + 1;
    return NULL;
}
