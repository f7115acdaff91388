// Older spellings of ISO functions.
#include <string.h>

int bcmp(const void *left, const void *right, size_t size) {
    return memcmp(left, right, size);
}

void bcopy(const void *from, void *to, size_t size) {
    memmove(to, from, size);
}

void bzero(void *memory, size_t size) {
    memset(memory, 0, size);
}

char *index(const char *text, int wanted) {
    return strchr(text, wanted);
}

char *rindex(const char *text, int wanted) {
    return strrchr(text, wanted);
}
