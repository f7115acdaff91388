#include <string.h>

int strncmp(const char *left, const char *right, size_t limit) {
    for (size_t i = 0; i < limit; i++)
        if (!left[i] || left[i] != right[i])
            return (unsigned char)left[i] - (unsigned char)right[i];
    return 0;
}
