// Does what its first argument names, for tests that look at the output and the exit status.
#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void announce(int number) {
    fprintf(stderr, "caught %d\n", number);
}

static int run_command(const char *command) {
    puts("before");
    int status = system(command);
    printf("after: %s, shell: %d\n", status < 0 ? strerror(errno) : "ran", system(NULL));
    return 0;
}

static int show_zone(const char *name) {
    if (name)
        setenv("TZ", name, 1);
    struct tm *date = localtime(&(time_t){1719828000});
    return printf("%s\n", date ? date->tm_zone : strerror(errno)) < 0;
}

static int read_options(int argc, char **argv) {
    static const struct option names[] = {
        {"size", required_argument, NULL, 's'}, {"silent", no_argument, NULL, 'q'}, {0}};
    static int *volatile reports = &opterr; // a kept address must reach what getopt reads
    for (int code; (code = getopt_long(argc, argv, "s:", names, NULL)) != -1;)
        *reports = code != 'q';
    return 1;
}

// Fills an array of 8 by way of the checked built-ins, in one of two ways.
static int copy_checked(const char *text) {
    char room[8], other[8];
    size_t size = strlen(text) + 1;
    if (*text == '%')
        return __builtin___sprintf_chk(room, 1, sizeof room, text, 1) != (int)size - 2;
    __builtin___memcpy_chk(room, text, size, sizeof room);
    __builtin___memset_chk(other, 0, size, sizeof other);
    __builtin___memmove_chk(other, room, size, sizeof other);
    __builtin___mempcpy_chk(room, other, size, sizeof room);
    __builtin___strncpy_chk(other, room, size, sizeof other);
    __builtin___stpncpy_chk(room, other, size, sizeof room);
    *__builtin___strcpy_chk(other, room, sizeof other) = '\0';
    __builtin___strncat_chk(other, room, 1, sizeof other);
    __builtin___strcat_chk(other, room + 1, sizeof other);
    char *end = __builtin___stpcpy_chk(room, other, sizeof room);
    __builtin___snprintf_chk(other, size, 1, sizeof other, "%.*s", (int)(end - room), room);
    return strcmp(other, text) != 0;
}

int main(int argc, char **argv) {
    const char *action = argv[1];
    if (strcmp(action, "system") == 0)
        return run_command(argv[2]);
    if (strcmp(action, "zone") == 0)
        return show_zone(argv[2]);
    if (strcmp(action, "options") == 0)
        return read_options(argc - 1, argv + 1);
    if (strcmp(action, "copy") == 0)
        return copy_checked(argv[2]);
    if (strcmp(action, "raise") == 0)
        return raise(atoi(argv[2]));
    signal(SIGABRT, announce);
    abort();
}
