#include "libc/string/words.h"
#include <string.h>

char *strchrnul(const char *text, int wanted) {
    return find_or_end(text, wanted);
}
