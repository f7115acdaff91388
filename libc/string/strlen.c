#include "libc/string/words.h"
#include <string.h>

size_t strlen(const char *text) {
    FOR_EACH_LEADING_BYTE(i)
        if (!text[i])
            return i;
    return __lanec_long_length(text);
}
