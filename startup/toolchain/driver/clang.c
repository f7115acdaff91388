#include "startup/toolchain/driver/clang.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

bool ask_clang(struct strings command, int descriptor, FILE **text) {
    posix_spawn_file_actions_t streams;
    pid_t child;
    int status;
    *text = tmpfile();
    if (!*text || posix_spawn_file_actions_init(&streams) ||
        posix_spawn_file_actions_adddup2(&streams, fileno(*text), descriptor) ||
        posix_spawn(&child, CLANG, &streams, NULL, (char *const *)command.items, environ) ||
        waitpid(child, &status, 0) < 0 || fseek(*text, 0, SEEK_SET) != 0)
        fatal("cannot run %s", CLANG);
    return status == 0;
}
