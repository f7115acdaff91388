// usage: host_reach CASE
// What only a script can see of accounts, terminals and limits. It also runs on the host's own
// libc.
#define _GNU_SOURCE
#include "../../stdio/cases.h"
#include "../../stdio/files.h"
#include <grp.h>
#include <pwd.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <termios.h>

static void lists_accounts(void) {
    for (const struct passwd *user; (user = getpwent());)
        printf("%s:%s:%u:%u:%s:%s:%s\n", user->pw_name, user->pw_passwd, user->pw_uid, user->pw_gid,
               user->pw_gecos, user->pw_dir, user->pw_shell);
    for (const struct group *group; (group = getgrent());) {
        printf("%s:%s:%u\n", group->gr_name, group->gr_passwd, group->gr_gid);
        for (char **member = group->gr_mem; *member; member++)
            puts(*member);
    }
    struct statvfs system;
    assert(statvfs(".", &system) == 0);
    printf("%s %lu %lu %lu\n", getpwuid(getuid())->pw_dir, system.f_frsize, system.f_flag,
           system.f_namemax);
}

static void is_refused(void) {
    pid_t child;
    fd_set set = {{1}};
    assert(FAILS(getpwuid(0), NULL, EACCES) && FAILS(getgrent(), NULL, EACCES) &&
           FAILS(getlogin(), NULL, EACCES) && FAILS(getgroups(0, NULL), -1, EACCES));
    assert(FAILS(tcgetattr(0, &(struct termios){0}), -1, EACCES) &&
           FAILS(statvfs(".", &(struct statvfs){0}), -1, EACCES) &&
           FAILS(select(1, &set, NULL, NULL, NULL), -1, EACCES));
    assert(posix_spawn(&child, "/bin/sh", NULL, NULL, (char *[]){"sh", "-c", ":>made", NULL},
                       NULL) == EACCES &&
           FAILS(wait(NULL), -1, EACCES) && FAILS(kill(getpid() + 1, 0), -1, EACCES));
    assert(FAILS(nice(1), -1, EACCES) && FAILS(setpriority(PRIO_PROCESS, 0, 19), -1, EACCES) &&
           FAILS(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, 1}), -1, EACCES));
    puts("refused");
    fflush(stdout);
    arc4random();
}

static void reads_with_timeout(void) {
    struct termios modes;
    char byte;
    int terminal = open("/dev/tty", O_RDONLY);
    assert(tcgetattr(terminal, &modes) == 0 && tcgetsid(terminal) > 0);
    modes.c_lflag &= ~(tcflag_t)ICANON;
    for (cc_t tenths = 0; tenths < 2; tenths++) {
        modes.c_cc[VMIN] = 0, modes.c_cc[VTIME] = tenths;
        assert(tcsetattr(terminal, TCSANOW, &modes) == 0);
        while (read(terminal, &byte, 1) != 0) {
        }
    }
}

static void lower(int resource, rlim_t soft) {
    struct rlimit limit;
    assert(getrlimit(resource, &limit) == 0);
    limit.rlim_cur = soft;
    assert(setrlimit(resource, &limit) == 0 && getrlimit(resource, &limit) == 0 &&
           limit.rlim_cur == soft);
}

static void prints_too_much(void) {
    lower(RLIMIT_FSIZE, 4);
    assert(write(STDOUT_FILENO, "123456", 6) != 0 && write(STDOUT_FILENO, "7", 1) == 0);
}

static void writes_too_much(void) {
    lower(RLIMIT_FSIZE, 0);
    assert(write(creat("empty", 0600), "1", 1) == 0);
}

static void takes_too_long(void) {
    lower(RLIMIT_CPU, 0);
    pause();
}

__attribute__((noinline)) static void use_stack(size_t size) {
    volatile char bytes[size];
    bytes[0] = bytes[size - 1] = 1;
}

static void takes_too_much(void) {
    static void *volatile block;
    free(block = malloc(4 << 20));
    lower(RLIMIT_AS, 2 << 20);
    assert(FAILS(block = malloc(4 << 20), NULL, ENOMEM) && (block = malloc(1 << 20)) &&
           !realloc(block, 4 << 20));
    lower(RLIMIT_AS, RLIM_INFINITY);
    assert((block = malloc(4 << 20)));
    assert(FAILS(setrlimit(RLIMIT_DATA, &(struct rlimit){1, RLIM_INFINITY}), -1, EPERM));
    lower(RLIMIT_STACK, 1 << 20);
    use_stack(900 << 10);
    puts("within the limits");
    use_stack(1100 << 10);
}

int main(int argc, char **argv) {
    static const struct named_case cases[] = {CASE(lists_accounts),     CASE(is_refused),
                                              CASE(reads_with_timeout), CASE(prints_too_much),
                                              CASE(writes_too_much),    CASE(takes_too_long),
                                              CASE(takes_too_much)};
    run_case(cases, argv[argc - 1]);
}
