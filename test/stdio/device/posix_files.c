// The POSIX calls on descriptors, paths and folders.
#include "../files.h"
#include <dirent.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <utime.h>

static char text[5000];
static struct stat status;

static void transfers(void) {
    int file = open("file", O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    assert(file == 3 && write(file, "hello", 5) == 5 && write(file, "", 0) == 0);
    assert(pwrite(file, "J", 1, 0) == 1 && pread(file, text, 9, 1) == 4 && *text == 'e');
    assert(lseek(file, 0, SEEK_CUR) == 5 && read(file, text, 9) == 0);
    assert(lseek(file, -5, SEEK_END) == 0 && read(file, text, 0) == 0);
    assert(read(file, text, 9) == 5 && !memcmp(text, "Jello", 5));
    assert(FAILS(lseek(file, -1, SEEK_SET), -1, EINVAL) && FAILS(lseek(file, 0, 3), -1, EINVAL));
    assert(FAILS(pread(file, text, 1, -1), -1, EINVAL));

    const off_t far = 5L << 30;
    assert(pwrite(file, "!", 1, far) == 1 && pread(file, text, 2, far) == 1 && *text == '!');
    assert(fstat(file, &status) == 0 && status.st_size == far + 1);
    assert(ftruncate(file, 4) == 0 && fsync(file) == 0 && fdatasync(file) == 0);
    assert(truncate("file", 3) == 0 && file_holds("file", "Jel"));
    assert(FAILS(ioctl(file, TIOCGWINSZ, &(struct winsize){0}), -1, ENOTTY));
    assert(FAILS(ioctl(file, 1), -1, EINVAL));
    assert(FAILS(isatty(file), 0, ENOTTY) && close(file) == 0);
}

static void bad_descriptors(void) {
    static const int descriptors[] = {3, -1, 1 << 30, -0x7fffffff - 1};
    for (const volatile int *bad = descriptors; bad < descriptors + 4; bad++) {
        assert(FAILS(read(*bad, text, 1), -1, EBADF) && FAILS(write(*bad, "", 0), -1, EBADF));
        assert(FAILS(close(*bad), -1, EBADF) && FAILS(isatty(*bad), 0, EBADF));
        assert(FAILS(fstat(*bad, &status), -1, EBADF) && FAILS(dup(*bad), -1, EBADF));
    }
    assert(FAILS(dup2(0, -1), -1, EBADF) && FAILS(dup2(0, 1 << 30), -1, EBADF));
}

static void flags_and_copies(void) {
    assert(FAILS(open("file", O_WRONLY | O_CREAT | O_EXCL, 0600), -1, EEXIST));
    assert(FAILS(open("file", O_DIRECTORY), -1, ENOTDIR));
    assert(FAILS(open("file", O_ACCMODE), -1, EINVAL) && FAILS(open("file", 1 << 30), -1, EINVAL));

    int file = open("file", O_WRONLY | O_APPEND), copy = dup(file);
    assert(copy == 4 && fcntl(copy, F_GETFL) == (O_WRONLY | O_APPEND));
    assert(FAILS(read(file, text, 1), -1, EBADF) && close(file) == 0 && write(copy, "l", 1) == 1);
    assert(fcntl(copy, F_SETFL, 0) == 0 && lseek(copy, 0, SEEK_SET) == 0);
    assert(dup2(copy, 9) == 9 && dup2(9, 9) == 9 && fcntl(copy, F_DUPFD, 9) == 10);
    assert(write(10, "B", 1) == 1 && file_holds("file", "Bell"));
    assert(fcntl(9, F_GETFD) == 0 && fcntl(9, F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(9, F_GETFD) == FD_CLOEXEC);
    assert(FAILS(fcntl(9, 99), -1, EINVAL) && !close(9) && !close(10) && !close(copy));

    assert(mkfifo("pipe", 0600) == 0 && (file = open("pipe", O_RDWR | O_NONBLOCK)) == 3);
    assert(FAILS(read(file, text, 1), -1, EAGAIN) && fcntl(file, F_SETFL, 0) == 0);
    assert(write(file, "ab", 2) == 2 && read(file, text, 9) == 2);
    assert(fstat(file, &status) == 0 && S_ISFIFO(status.st_mode) && close(file) == 0);
}

static void links_and_permissions(void) {
    assert(chmod("file", 0640) == 0 && link("file", "hard") == 0 && symlink("file", "soft") == 0);
    assert(stat("soft", &status) == 0 && status.st_mode == (S_IFREG | 0640));
    assert(status.st_size == 4 && status.st_nlink == 2 && status.st_mtime > 1000000000);
    ino_t inode = status.st_ino;
    assert(lstat("soft", &status) == 0 && S_ISLNK(status.st_mode) && status.st_ino != inode);
    assert(readlink("soft", text, 3) == 3 && !memcmp(text, "fil", 3));
    assert(FAILS(open("soft", O_NOFOLLOW), -1, ELOOP));
    assert(stat("/dev/null", &status) == 0 && S_ISCHR(status.st_mode));

    assert(access("file", R_OK | W_OK) == 0 && FAILS(access("file", X_OK), -1, EACCES));
    int file = open("hard", O_RDONLY);
    assert(fchmod(file, 0700) == 0 && close(file) == 0 && access("file", X_OK) == 0);
    assert(unlink("hard") == 0 && FAILS(access("hard", F_OK), -1, ENOENT));
    assert(FAILS(access("file", 8), -1, EINVAL) && FAILS(stat("", &status), -1, ENOENT));
}

static void file_times(void) {
    assert(utime("file", &(struct utimbuf){.actime = 1000, .modtime = 2000}) == 0);
    assert(stat("file", &status) == 0 && status.st_atime == 1000 && status.st_mtime == 2000);
    assert(utime("file", NULL) == 0 && stat("file", &status) == 0);
    assert(status.st_mtime == status.st_ctime && FAILS(utime("hard", NULL), -1, ENOENT));
    assert(utimes("file", (struct timeval[]){{1, 2}, {3, 4}}) == 0 && stat("file", &status) == 0);
    assert(status.st_atim.tv_nsec == 2000 && status.st_mtime == 3 &&
           status.st_mtim.tv_nsec == 4000);
    assert(FAILS((utimes("file", (struct timeval[]){{1, 1000000}, {3, 4}})), -1, EINVAL));
}

// Only root may give a file away, and in a container not always.
static void owners(void) {
    assert(stat("file", &status) == 0 && status.st_uid == geteuid() && getuid() == geteuid());
    assert(getgid() == getegid() && chown("file", (uid_t)-1, getegid()) == 0);
    int file = open("file", O_RDONLY);
    if (fchown(file, 12, 34) == 0) {
        assert(geteuid() == 0 && chown("file", 0, (gid_t)-1) == 0);
        assert(fstat(file, &status) == 0 && status.st_uid == 0 && status.st_gid == 34);
    } else {
        assert(errno == EPERM || errno == EINVAL);
    }
    assert(close(file) == 0 && FAILS(chown("hard", 0, 0), -1, ENOENT));
}

static void paths(void) {
    char *folder = getcwd(NULL, 0), *resolved = realpath("./soft", NULL);
    size_t length = strlen(folder);
    assert(*folder == '/' && !strncmp(resolved, folder, length));
    assert(!strcmp(resolved + length, "/file") && FAILS(realpath("hard", text), NULL, ENOENT));
    assert(getcwd(text, length + 1) == text && FAILS(getcwd(text, length), NULL, ERANGE));
    free(folder);
    free(resolved);
    assert(readlink("/proc/self", memset(text, 0, 17), 16) > 0 && atoi(text) == getpid());

    memset(text, '/', sizeof text - 1);
    assert(FAILS(open(text, O_RDONLY), -1, ENAMETOOLONG));
    assert(FAILS(link("file", text), -1, ENAMETOOLONG));
    text[4095] = '\0';
    assert(stat(text, &status) == 0 && S_ISDIR(status.st_mode));
}

static int count_files(DIR *folder) {
    int count = 0;
    errno = 0;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] == 'n' && strlen(entry->d_name) == 255 && entry->d_ino)
            count += entry->d_type == DT_REG || entry->d_type == DT_UNKNOWN;
    assert(errno == 0);
    return count;
}

// More names than one trip brings.
static void folders(void) {
    char name[] = "XXXXXX";
    assert(mkdtemp(name) == name && stat(name, &status) == 0 && status.st_mode == (S_IFDIR | 0700));
    assert(rmdir(name) == 0 && FAILS(mkstemp(name), -1, EINVAL));

    assert(close(creat("empty", 0600)) == 0 && stat("empty", &status) == 0);
    assert(status.st_mode == (S_IFREG | 0600) && status.st_size == 0);

    assert(mkdir("d", 0700) == 0 && FAILS(mkdir("d", 0700), -1, EEXIST));
    memset(text, 'n', 257);
    memcpy(text, "d/", 2);
    for (int i = 0; i < 30; i++) {
        strcpy(text + 251, "XXXXXX");
        assert(close(mkstemp(text)) == 0);
    }
    DIR *folder = opendir("d");
    assert(count_files(folder) == 30);
    assert(count_files(folder) == 0);
    rewinddir(folder);
    assert(count_files(folder) == 30 && fstat(dirfd(folder), &status) == 0);
    assert(S_ISDIR(status.st_mode) && closedir(folder) == 0);
    assert(FAILS(opendir("file"), NULL, ENOTDIR) && FAILS(rmdir("d"), -1, ENOTEMPTY));
}

int main(void) {
    transfers();
    bad_descriptors();
    flags_and_copies();
    links_and_permissions();
    file_times();
    owners();
    paths();
    folders();
}
