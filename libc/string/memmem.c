#include "libc/string/search.h"
#include <string.h>

void *memmem(const void *memory, size_t size, const void *needle, size_t needle_size) {
    return search(memory, size, needle, needle_size, SEARCH_MEMORY);
}
