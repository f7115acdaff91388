#include "libc/string/byte_set.h"
#include "libc/string/words.h"
#include <string.h>

static size_t span(const char *text, const char *members, bool inside) {
    struct byte_set set = {0};
    for (; *members; members++)
        byte_set_add(&set, (unsigned char)*members);
    size_t length = 0;
    while (text[length] && byte_set_has(&set, (unsigned char)text[length]) == inside)
        length++;
    return length;
}

size_t strspn(const char *text, const char *accepted) {
    return span(text, accepted, true);
}

size_t strcspn(const char *text, const char *rejected) {
    if (!rejected[0] || !rejected[1])
        return (size_t)(find_or_end(text, rejected[0]) - text);
    return span(text, rejected, false);
}
