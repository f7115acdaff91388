#include "libc/string/fortify.h"
#include "libc/internal/exit.h"
#include "libc/string/length.h"
#include <stdint.h>
#include <string.h>

void __lanec_require_room(size_t needed, size_t room) {
    if (needed > room)
        __lanec_fatal("buffer overflow detected");
}

void *__memcpy_chk(void *to, const void *from, size_t size, size_t room) {
    __lanec_require_room(size, room);
    return memcpy(to, from, size);
}

void *__mempcpy_chk(void *to, const void *from, size_t size, size_t room) {
    return (char *)__memcpy_chk(to, from, size, room) + size;
}

void *__memmove_chk(void *to, const void *from, size_t size, size_t room) {
    __lanec_require_room(size, room);
    return memmove(to, from, size);
}

void *__memset_chk(void *memory, int value, size_t size, size_t room) {
    __lanec_require_room(size, room);
    return memset(memory, value, size);
}

char *__strcpy_chk(char *to, const char *from, size_t room) {
    return __memcpy_chk(to, from, strlen(from) + 1, room);
}

char *__stpcpy_chk(char *to, const char *from, size_t room) {
    return (char *)__mempcpy_chk(to, from, strlen(from) + 1, room) - 1;
}

char *__strncpy_chk(char *to, const char *from, size_t size, size_t room) {
    __lanec_require_room(size, room);
    return strncpy(to, from, size);
}

char *__stpncpy_chk(char *to, const char *from, size_t size, size_t room) {
    return __strncpy_chk(to, from, size, room) + length_up_to(from, size);
}

char *__strncat_chk(char *to, const char *from, size_t limit, size_t room) {
    __lanec_require_room(length_up_to(to, room) + length_up_to(from, limit) + 1, room);
    return strncat(to, from, limit);
}

char *__strcat_chk(char *to, const char *from, size_t room) {
    return __strncat_chk(to, from, SIZE_MAX, room);
}
