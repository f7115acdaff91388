#include "libc/posix/file_calls.h"

#include <fcntl.h>
#include <string.h>

enum { ATTEMPTS = 100 };

static void spell_name(char *name, size_t length, uint64_t bits) {
    static const char letters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+";
    for (size_t i = 0; i < length; i++, bits /= 64)
        name[i] = letters[bits % 64];
}

static int64_t claim(const char *path, enum temporary_kind kind) {
    if (kind == TEMPORARY_FILE)
        return __lanec_open(path, O_RDWR | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (kind == TEMPORARY_DIRECTORY)
        return __lanec_path_call(OPCODE_MKDIR, path, S_IRWXU);
    struct file_status status;
    int64_t result = __lanec_path_query(OPCODE_LSTAT, path, &status, sizeof status);
    if (result == 0)
        return -EEXIST;
    return result == -ENOENT ? 0 : result;
}

int64_t __lanec_make_temporary(char *path, size_t length, enum temporary_kind kind) {
    char *name = path + strlen(path) - length;
    int64_t result = -EEXIST;
    for (int attempt = 0; attempt < ATTEMPTS && result == -EEXIST; attempt++) {
        struct file_arguments none = {0};
        int64_t bits = HOST_CALL(OPCODE_RANDOM_NAME, none, NULL);
        if (bits < 0)
            return bits;
        spell_name(name, length, (uint64_t)bits);
        result = claim(path, kind);
    }
    return result;
}
