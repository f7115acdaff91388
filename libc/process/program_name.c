// build: compact
#define _GNU_SOURCE 1
#include <errno.h>
#include <string.h>

char *program_invocation_name = "", *program_invocation_short_name = "";

__attribute__((constructor(101))) static void note_name(int argc, char **argv, char **environment) {
    (void)environment;
    if (!argc)
        return;
    char *slash = strrchr(argv[0], '/');
    program_invocation_name = argv[0];
    program_invocation_short_name = slash ? slash + 1 : argv[0];
}
