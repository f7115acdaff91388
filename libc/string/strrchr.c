#include <string.h>

char *strrchr(const char *text, int wanted) {
    const char *found = NULL;
    do {
        if (*text == (char)wanted)
            found = text;
    } while (*text++);
    return (char *)found;
}
