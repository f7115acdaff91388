#include "libc/internal/link_step/exceptions.h"
#include <search.h>
#include <string.h>

CALLS_THE_PROGRAM;
LEFT_BY_EXCEPTIONS;

struct __attribute__((may_alias)) link {
    struct link *next, *previous;
};

void insque(void *element, void *predecessor) {
    struct link *link = element, *previous = predecessor;
    *link = (struct link){previous ? previous->next : NULL, previous};
    if (previous)
        previous->next = link;
    if (link->next)
        link->next->previous = link;
}

void remque(void *element) {
    struct link *link = element;
    if (link->next)
        link->next->previous = link->previous;
    if (link->previous)
        link->previous->next = link->next;
}

void *lfind(const void *key, const void *items, size_t *count, size_t size,
            int (*compare)(const void *, const void *)) {
    for (size_t i = 0; i < *count; i++)
        if (compare(key, (const char *)items + i * size) == 0)
            return (char *)items + i * size;
    return NULL;
}

void *lsearch(const void *key, void *items, size_t *count, size_t size,
              int (*compare)(const void *, const void *)) {
    void *found = lfind(key, items, count, size, compare);
    return found ? found : memmove((char *)items + (*count)++ * size, key, size);
}
