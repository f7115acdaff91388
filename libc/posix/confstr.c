// build: compact
#include <errno.h>
#include <string.h>
#include <unistd.h>

size_t confstr(int name, char *text, size_t capacity) {
    if (name < 0 || name > _CS_V7_ENV) {
        errno = EINVAL;
        return 0;
    }
    // The others are flags and variables, of which a program needs none.
    return strlcpy(text, name == _CS_PATH ? "/bin:/usr/bin" : "", capacity) + 1;
}
