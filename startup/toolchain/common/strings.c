#include "startup/toolchain/common/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory) {
    if (!memory)
        fatal("out of memory");
    return memory;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count + 1, size));
}

void *grow(void *items, size_t count, size_t size) {
    bool full = (count & (count - 1)) == 0;
    return full ? checked(reallocarray(items, 2 * count + 2, size)) : items;
}

void add_string(struct strings *list, const char *text) {
    list->items = grow(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = text;
    list->items[list->count] = NULL;
}

void add_all(struct strings *list, const char *const *words) {
    for (; words && *words; words++)
        add_string(list, *words);
}

char *formatted(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}

const char *after_prefix(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool is_one_of(const char *text, const char *const *choices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(text, choices[i]) == 0)
            return true;
    return false;
}
