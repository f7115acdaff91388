// The working folder, the *at calls, pipes, commands and streams on callbacks.
#define _GNU_SOURCE
#include "../files.h"
#include <dirent.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>

static char text[200];
static struct stat status;

static mode_t mode_of(const char *path) {
    return stat(path, &status) == 0 ? status.st_mode & 0777 : 0;
}

static bool command_prints(const char *command, const char *wanted) {
    FILE *output = popen(command, "r");
    text[fread(text, 1, sizeof text - 1, output)] = '\0';
    return pclose(output) == 0 && !strcmp(text, wanted);
}

static void working_folder(void) {
    int top = open(".", O_RDONLY);
    umask(0);
    assert(mkdir("in", 0777) == 0 && mode_of("in") == 0777 && chdir("in") == 0 && umask(027) == 0);
    assert(close(creat("file", 0666)) == 0 && mode_of("../in/file") == 0640);
    assert(!strcmp(strrchr(getcwd(text, sizeof text), '/'), "/in") &&
           command_prints("echo *; umask", "file\n0027\n"));
    assert(symlink("file", "link") == 0 && readlink("link", text, 9) == 4 &&
           truncate("link", 1) == 0);
    assert(FAILS(chdir("file"), -1, ENOTDIR) && FAILS(chdir(""), -1, ENOENT) &&
           FAILS(stat("", &status), -1, ENOENT));
    assert(fchdir(top) == 0 && close(top) == 0 && mode_of("in") && FAILS(fchdir(top), -1, EBADF));
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static void open_folders(void) {
    int in = open("in", O_RDONLY), file = openat(in, "f10", O_CREAT | O_WRONLY, 0600);
    assert(mkdirat(in, "d", 0700) == 0 && mkfifoat(in, "f9", 0600) == 0 &&
           FAILS(unlinkat(in, "d", 0), -1, EISDIR));
    assert(unlinkat(in, "d", AT_REMOVEDIR) == 0 && FAILS(openat(99, "f9", 0), -1, EBADF) &&
           FAILS(openat(file, "x", 0), -1, ENOTDIR));
    assert(symlinkat("f10", in, "soft") == 0 && readlinkat(in, "soft", text, 9) == 3);
    assert(linkat(in, "soft", AT_FDCWD, "hard", AT_SYMLINK_FOLLOW) == 0 &&
           renameat(in, "soft", AT_FDCWD, "lost") == 0);
    assert(fstatat(in, "../lost", &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISLNK(status.st_mode));
    assert(lchown("lost", geteuid(), getegid()) == 0 &&
           FAILS(fchownat(in, "../lost", geteuid(), getegid(), 0), -1, ENOENT));
    assert(fchmodat(in, "f10", 0700, 0) == 0 && faccessat(in, "f10", X_OK, AT_EACCESS) == 0 &&
           mode_of("hard") == 0700);
    assert(futimens(file, (struct timespec[]){{1, 2}, {3, 4}}) == 0);
    assert(utimensat(in, "f10", (struct timespec[]){{5, 6}, {0, UTIME_OMIT}}, 0) == 0);
    assert(fstatat(in, "f10", &status, 0) == 0 && status.st_atime == 5 && status.st_mtime == 3);
    assert(FAILS(fdopendir(file), NULL, ENOTDIR) && readdir(fdopendir(in)));
    struct dirent **entries;
    assert(scandir("in", &entries, is_visible, alphasort) == 4 &&
           !strcmp(entries[0]->d_name, "f10"));
    assert(scandir("in", &entries, is_visible, versionsort) == 4 &&
           !strcmp(entries[0]->d_name, "f9"));
}

static void pipes(void) {
    int ends[2];
    assert(pipe(ends) == 0);
    struct pollfd watched[] = {{ends[0], POLLIN, 0}, {-1, POLLIN, 0}, {99, POLLIN, 0}};
    assert(poll(watched, 2, 5) == 0 && poll(watched, 3, -1) == 1 && watched[2].revents == POLLNVAL);
    assert(writev(ends[1], (struct iovec[]){{"ab", 2}, {NULL, 0}, {"cde", 3}}, 3) == 5);
    assert(poll(watched, 1, -1) == 1 && watched[0].revents == POLLIN);
    assert(readv(ends[0], (struct iovec[]){{text + 4, 1}, {text, 9}}, 2) == 5 &&
           !memcmp(text, "bcdea", 5));
    signal(SIGPIPE, SIG_IGN);
    assert(close(ends[0]) == 0 && FAILS(write(ends[1], "x", 1), -1, EPIPE));
    assert(pipe2(ends, O_NONBLOCK | O_CLOEXEC) == 0 && FAILS(read(ends[0], text, 1), -1, EAGAIN));
    assert(dup3(ends[1], 8, O_CLOEXEC) == 8 && dup2(8, 9) == 9 &&
           FAILS(dup2(8, getdtablesize()), -1, EBADF));
    assert(system("exec 2>/dev/null; echo 9 >&9; echo 8 >&8") != 0 && read(ends[0], text, 9) == 2 &&
           *text == '9');

    // The second command must not hold the first one's pipe open.
    FILE *first = popen("cat >copy; exit 3", "w"), *second = popen("cat", "w");
    assert(fputs("%s; $x", first) >= 0 && WEXITSTATUS(pclose(first)) == 3 &&
           file_holds("copy", "%s; $x"));
    assert(pclose(second) == 0 && FAILS(popen("true", "rw"), NULL, EINVAL));
}

struct tape {
    char bytes[16];
    size_t place;
    bool is_closed;
};

static ssize_t read_tape(void *cookie, char *bytes, size_t size) {
    struct tape *tape = cookie;
    size = strnlen(tape->bytes + tape->place, size);
    memcpy(bytes, tape->bytes + tape->place, size);
    tape->place += size;
    return (ssize_t)size;
}

static ssize_t write_tape(void *cookie, const char *bytes, size_t size) {
    struct tape *tape = cookie;
    memcpy(tape->bytes + tape->place, bytes, size);
    tape->place += size;
    return (ssize_t)size;
}

static int seek_tape(void *cookie, off64_t *offset, int origin) {
    struct tape *tape = cookie;
    *offset += origin == SEEK_CUR ? (off64_t)tape->place : 0;
    tape->place = (size_t)*offset;
    return 0;
}

static int close_tape(void *cookie) {
    ((struct tape *)cookie)->is_closed = true;
    return EOF;
}

static void cookies(void) {
    struct tape tape = {0};
    FILE *stream = fopencookie(
        &tape, "w+", (cookie_io_functions_t){read_tape, write_tape, seek_tape, close_tape});
    assert(fprintf(stream, "%d!", 123) == 4 && tape.place == 0 && fseek(stream, 1, SEEK_SET) == 0);
    assert(!strcmp(fgets(text, 9, stream), "23!") && fclose(stream) == EOF && tape.is_closed);
}

int main(void) {
    working_folder();
    open_folders();
    pipes();
    cookies();
}
