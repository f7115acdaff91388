// Files, and the other programs that the link step runs.
#include "startup/toolchain/link/link.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *scratch_folder;
static struct strings scratch_files;

// Executable, because build systems look for that in what a link produces.
void write_file(const char *path, const void *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0777);
    FILE *stream = file < 0 ? NULL : fdopen(file, "wb");
    if (!stream || fwrite(bytes, 1, size, stream) != size || fclose(stream) != 0)
        fatal("cannot write %s: %s", path, strerror(errno));
}

static void remove_scratch_files(void) {
    for (size_t i = 0; i < scratch_files.count; i++)
        unlink(scratch_files.items[i]);
    rmdir(scratch_folder);
}

const char *scratch_path(const char *name) {
    if (!scratch_folder) {
        const char *parent = getenv("TMPDIR");
        char *pattern = formatted("%s/lanec-XXXXXX", parent && *parent ? parent : P_tmpdir);
        if (!(scratch_folder = mkdtemp(pattern)))
            fatal("cannot make the folder %s: %s", pattern, strerror(errno));
        at_quick_exit(remove_scratch_files);
    }
    add_string(&scratch_files, formatted("%s/%s", scratch_folder, name));
    return scratch_files.items[scratch_files.count - 1];
}

void run_program(struct strings command) {
    const char *name = command.items[0];
    pid_t child;
    int status,
        error = posix_spawnp(&child, name, NULL, NULL, (char *const *)command.items, environ);
    if (error)
        fatal("cannot run %s: %s", name, strerror(error));
    if (waitpid(child, &status, 0) < 0 || status != 0)
        fatal("%s failed", name);
}
