// In a file of its own, because many programs bring their own getline.
#include <stdio.h>

ssize_t getline(char **restrict line, size_t *restrict capacity, FILE *restrict stream) {
    return getdelim(line, capacity, '\n', stream);
}
