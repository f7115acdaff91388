// Users, file systems, terminals, select, children and limits. host_system_test.sh also runs it on
// the host's own libc, and as an ensemble.
#define _GNU_SOURCE
#include "../../stdio/files.h"
#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <termios.h>

static char text[2048];
static volatile sig_atomic_t last_signal;

static void note_signal(int number) {
    last_signal = number;
}

static void accounts(void) {
    const struct passwd *root = getpwuid(0);
    assert(root && !strcmp(root->pw_name, "root") && getpwnam("root")->pw_dir[0] == '/');
    assert(FAILS(getpwnam("no such user"), NULL, 0) && !getpwnam("") && !getgrnam("no such group"));
    struct passwd user, *found = &user;
    assert(getpwuid_r(0, &user, text, 8, &found) == ERANGE && !found);
    assert(!getpwnam_r("root", &user, text + 1, 1000, &found) && found == &user && !user.pw_uid);
    struct group group, *found_group;
    assert(!getgrgid_r(0, &group, text + 1, 1000, &found_group) && getgrgid(0) &&
           found_group == &group);
    assert(!getgrnam_r("no such group", &group, text, 1000, &found_group) && !found_group);

    int count = 0, again = 0;
    while (getpwent())
        count++;
    for (setpwent(); getpwent();)
        again++;
    endpwent();
    setgrent();
    assert(count > 0 && again == count && getgrent()->gr_mem);
    endgrent();

    gid_t groups[200];
    count = 0;
    assert(getgrouplist("root", 77, groups, &count) == -1 && count > 0);
    assert(getgrouplist("root", 77, groups, &count) == count && groups[0] == 77);
    assert(getgroups(200, groups) == getgroups(0, NULL) &&
           FAILS(getgroups(-1, groups), -1, EINVAL));
    assert(!getlogin() == (getlogin_r(text, sizeof text) != 0));
}

static void terminals(void) {
    struct termios modes, again;
    int terminal = open("/dev/ptmx", O_RDWR | O_NOCTTY);
    assert(tcgetattr(terminal, &modes) == 0 && modes.c_lflag & ICANON && modes.c_cc[VINTR] == 3);
    cfmakeraw(&modes);
    assert(!cfsetspeed(&modes, B300) && !cfsetispeed(&modes, B115200) &&
           !cfsetospeed(&modes, B115200));
    assert(tcsetattr(terminal, TCSAFLUSH, &modes) == 0 && tcgetattr(terminal, &again) == 0);
    assert(!(again.c_lflag & ECHO) && cfgetispeed(&again) == B115200 &&
           cfgetospeed(&again) == B115200);
    assert(!tcdrain(terminal) && !tcflush(terminal, TCIOFLUSH) && !tcflow(terminal, TCOON) &&
           !tcsendbreak(terminal, 0));
    assert(FAILS(tcsetattr(terminal, 9, &modes), -1, EINVAL) &&
           FAILS(tcgetsid(terminal), -1, ENOTTY));
    assert(strstr(ttyname(terminal), "ptmx") && ttyname_r(terminal, text, 2) == ERANGE);
    close(terminal);

    struct statvfs by_path, by_descriptor;
    int folder = open(".", O_RDONLY);
    assert(FAILS(tcgetattr(folder, &modes), -1, ENOTTY) && FAILS(tcdrain(terminal + 9), -1, EBADF));
    assert(!statvfs(".", &by_path) && !fstatvfs(folder, &by_descriptor) && by_path.f_namemax > 13 &&
           by_path.f_fsid == by_descriptor.f_fsid);
    close(folder);
    assert(FAILS(statvfs("absent", &by_path), -1, ENOENT) &&
           FAILS(fstatvfs(folder, &by_path), -1, EBADF));
}

static fd_set *set_of(fd_set *set, int first, int second) {
    FD_ZERO(set);
    FD_SET(first, set);
    FD_SET(second, set);
    return set;
}

static void selections(void) {
    int ends[2];
    fd_set in, out;
    struct timeval length = {0, 2000};
    assert(pipe(ends) == 0);
    int reading = ends[0], writing = ends[1], end = writing + 1;
    assert(select(end, set_of(&in, reading, reading), NULL, NULL, &length) == 0 &&
           !FD_ISSET(reading, &in) && !length.tv_usec);
    assert(write(writing, "x", 1) == 1);
    assert(select(end, set_of(&in, reading, writing), set_of(&out, reading, writing), NULL, NULL) ==
               2 &&
           FD_ISSET(reading, &in) && !FD_ISSET(writing, &in) && FD_ISSET(writing, &out));
    close(writing);
    assert(FAILS(select(end, &in, &out, NULL, NULL), -1, EBADF));
    assert(pselect(end, NULL, NULL, set_of(&in, reading, reading), &(struct timespec){0, 1000000},
                   NULL) == 0 &&
           !FD_ISSET(reading, &in));
    assert(FAILS(select(0, NULL, NULL, NULL, &(struct timeval){-1, 0}), -1, EINVAL));
    close(reading);
}

static pid_t start(const char *command, const posix_spawn_file_actions_t *actions,
                   const posix_spawnattr_t *attributes) {
    pid_t child;
    assert(posix_spawnp(&child, "sh", actions, attributes,
                        (char *[]){"named", "-c", (char *)command, NULL},
                        (char *[]){"WORD=given", "PATH=/usr/bin:/bin", NULL}) == 0);
    return child;
}

static int status_of(pid_t child) {
    int status;
    assert(waitpid(child, &status, 0) == child);
    return status;
}

static void file_actions(void) {
    int ends[2];
    posix_spawn_file_actions_t actions;
    assert(pipe2(ends, O_CLOEXEC) == 0 && !posix_spawn_file_actions_init(&actions) &&
           mkdir("inner", 0700) == 0);
    int here = open(".", O_RDONLY);
    assert(!posix_spawn_file_actions_addchdir_np(&actions, "/") &&
           !posix_spawn_file_actions_addfchdir_np(&actions, here) &&
           !posix_spawn_file_actions_addchdir_np(&actions, "inner"));
    assert(!posix_spawn_file_actions_adddup2(&actions, ends[1], 1) &&
           !posix_spawn_file_actions_addclosefrom_np(&actions, 3) &&
           !posix_spawn_file_actions_addclose(&actions, 2));
    assert(!posix_spawn_file_actions_addopen(&actions, 7, "made", O_WRONLY | O_CREAT, 0666) &&
           posix_spawn_file_actions_addclose(&actions, -1) == EBADF);
    umask(027);
    pid_t child = start("echo $0 $WORD >&7; for n in 2 3 4 5 6 7 8; do [ ! -e /proc/$$/fd/$n ] || "
                        "echo $n; done; exit 5",
                        &actions, NULL);
    close(ends[1]);
    assert(WEXITSTATUS(status_of(child)) == 5 && read(ends[0], text, 9) == 2 && *text == '7' &&
           read(ends[0], text, 9) == 0);
    struct stat status;
    assert(file_holds("inner/made", "named given\n") && !stat("inner/made", &status) &&
           (status.st_mode & 0777) == 0640);

    char *words[] = {"x", NULL};
    assert(posix_spawn(&child, "/bin/sh", &actions, NULL, words, NULL) == EBADF);
    assert(posix_spawn(&child, "inner/made", NULL, NULL, words, NULL) == EACCES &&
           posix_spawnp(&child, "no such program", NULL, NULL, words, NULL) == ENOENT);
    assert(FAILS(wait(NULL), -1, ECHILD) && !posix_spawn_file_actions_destroy(&actions));
}

static void attributes_and_signals(void) {
    posix_spawnattr_t attributes;
    sigset_t set, none;
    short flags;
    int number, status;
    struct sched_param parameters = {0};
    sigemptyset(&none), sigemptyset(&set), sigaddset(&set, SIGUSR1);
    assert(!posix_spawnattr_init(&attributes) &&
           posix_spawnattr_setflags(&attributes, 0x4000) == EINVAL);
    assert(!posix_spawnattr_setflags(
               &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                POSIX_SPAWN_SETSCHEDULER | POSIX_SPAWN_RESETIDS) &&
           !posix_spawnattr_getflags(&attributes, &flags) && flags & POSIX_SPAWN_SETPGROUP);
    assert(!posix_spawnattr_setpgroup(&attributes, 0) &&
           !posix_spawnattr_getpgroup(&attributes, &number) && !number);
    assert(!posix_spawnattr_setschedpolicy(&attributes, SCHED_OTHER) &&
           !posix_spawnattr_getschedpolicy(&attributes, &number) && number == SCHED_OTHER);
    assert(!posix_spawnattr_setschedparam(&attributes, &parameters) &&
           !posix_spawnattr_getschedparam(&attributes, &parameters));
    assert(!posix_spawnattr_setsigdefault(&attributes, &set) &&
           !posix_spawnattr_getsigdefault(&attributes, &set) && sigismember(&set, SIGUSR1));
    assert(!posix_spawnattr_setsigmask(&attributes, &none) &&
           !posix_spawnattr_getsigmask(&attributes, &set) && !sigismember(&set, SIGUSR1));

    signal(SIGUSR1, SIG_IGN);
    assert(status_of(start("kill -USR1 $$", NULL, NULL)) == 0);
    assert(WTERMSIG(status_of(start("kill -USR1 $$", NULL, &attributes))) == SIGUSR1);

    pid_t child = start("exec sleep 1000", NULL, &attributes);
    assert(waitpid(-1, NULL, WNOHANG) == 0 && FAILS(waitpid(0, NULL, WNOHANG), -1, ECHILD));
    assert(!kill(child, SIGSTOP) && waitpid(-child, &status, WUNTRACED) == child &&
           WIFSTOPPED(status) && !WIFSIGNALED(status) && WSTOPSIG(status) == SIGSTOP);
    assert(!kill(-child, SIGCONT) && wait3(&status, WCONTINUED, NULL) == child &&
           WIFCONTINUED(status));
    assert(!setpriority(PRIO_PROCESS, (id_t)child, 19) &&
           getpriority(PRIO_PROCESS, (id_t)child) == 19);

    signal(SIGCHLD, note_signal);
    sigaddset(&set, SIGCHLD);
    sigprocmask(SIG_BLOCK, &set, NULL);
    assert(!kill(child, SIGTERM) && FAILS(pselect(0, NULL, NULL, NULL, NULL, &none), -1, EINTR) &&
           last_signal == SIGCHLD);
    siginfo_t end;
    struct rusage usage;
    assert(!waitid(P_PID, (id_t)child, &end, WEXITED | WNOWAIT) && end.si_pid == child &&
           end.si_code == CLD_KILLED && end.si_status == SIGTERM);
    assert(wait4(child, &status, 0, &usage) == child && WIFSIGNALED(status) && usage.ru_maxrss > 0);
    assert(FAILS(kill(child, 0), -1, ESRCH) && !posix_spawnattr_destroy(&attributes));

    signal(SIGCHLD, SIG_IGN);
    start("", NULL, NULL);
    assert(FAILS(wait(NULL), -1, ECHILD));
    signal(SIGCHLD, SIG_DFL);
}

static void limits(void) {
    int before = getpriority(PRIO_PROCESS, 0), after = before < 19 ? before + 1 : 19;
    assert(nice(1) == after && FAILS(getpriority(9, 0), -1, EINVAL));
    assert(WEXITSTATUS(status_of(start("exit $(($(nice) + 20))", NULL, NULL))) == after + 20);

    struct rlimit limit = {1024, 2048};
    signal(SIGXFSZ, note_signal);
    assert(!setrlimit(RLIMIT_FSIZE, &limit) && !getrlimit(RLIMIT_FSIZE, &limit) &&
           limit.rlim_cur == 1024);
    assert(WEXITSTATUS(status_of(start("exit $(ulimit -f)", NULL, NULL))) == 2);
    int file = creat("large", 0600);
    assert(write(file, text, 1500) == 1024 && FAILS(write(file, text, 1), -1, EFBIG) &&
           last_signal == SIGXFSZ);
    assert(FAILS(ftruncate(file, 1025), -1, EFBIG) && FAILS(truncate("large", 1025), -1, EFBIG) &&
           pwrite(file, text, 9, 1020) == 4);
    limit.rlim_cur = limit.rlim_max;
    assert(!setrlimit(RLIMIT_FSIZE, &limit) && write(file, text, 1) == 1);
}

int main(void) {
    assert(chdir(mkdtemp(strcpy(text, "ownXXXXXX"))) == 0);
    accounts();
    terminals();
    selections();
    file_actions();
    attributes_and_signals();
    limits();
}
