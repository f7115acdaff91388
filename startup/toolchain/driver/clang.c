#include "startup/toolchain/driver/clang.h"

#include "startup/toolchain/link/failure_status.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

const char *language_suffix(void) {
    return strstr(program_invocation_short_name, "++") ? "++" : "";
}

static int wait_for(pid_t child) {
    int status;
    if (waitpid(child, &status, 0) < 0)
        fatal("cannot wait for a program: %s", strerror(errno));
    return status;
}

bool ask_program(struct strings command, enum answer_place place, FILE **text) {
    posix_spawn_file_actions_t streams;
    pid_t child;
    *text = tmpfile();
    signal(SIGCHLD, SIG_DFL); // if it is ignored, no status is kept
    if (!*text || posix_spawn_file_actions_init(&streams) ||
        posix_spawn_file_actions_adddup2(&streams, fileno(*text), STDOUT_FILENO) ||
        (place == BOTH_STREAMS &&
         posix_spawn_file_actions_adddup2(&streams, fileno(*text), STDERR_FILENO)) ||
        posix_spawnp(&child, command.items[0], &streams, NULL, (char *const *)command.items,
                     environ))
        fatal("cannot run %s", command.items[0]);
    int status = wait_for(child);
    if (fseek(*text, 0, SEEK_SET) != 0)
        fatal("cannot read what %s wrote", command.items[0]);
    return status == 0;
}

int run_clang(struct strings command) {
    signal(SIGCHLD, SIG_DFL);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM); // whoever ends the driver means to end clang
        execv(command.items[0], (char *const *)command.items);
    }
    if (child <= 0)
        fatal("cannot run %s: %s", command.items[0], strerror(errno));
    int status = wait_for(child);
    if (WIFEXITED(status))
        return WEXITSTATUS(status) == LINK_FAILED ? EXIT_FAILURE : WEXITSTATUS(status);
    raise(WTERMSIG(status));
    return EXIT_FAILURE;
}
