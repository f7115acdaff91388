#ifndef _UNISTD_H
#define _UNISTD_H

#include <bits/configuration.h>
#include <features.h>

#define __need_size_t
#define __need_NULL
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

__BEGIN_DECLS

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4

#define F_ULOCK 0
#define F_LOCK 1
#define F_TLOCK 2
#define F_TEST 3

long sysconf(int);
long pathconf(const char *, int);
long fpathconf(int, int);
size_t confstr(int, char *, size_t);
int getpagesize(void);
int getdtablesize(void);
int gethostname(char *, size_t);
int getentropy(void *, size_t);

ssize_t read(int, void *, size_t);
ssize_t write(int, const void *, size_t);
ssize_t pread(int, void *, size_t, off_t);
ssize_t pwrite(int, const void *, size_t, off_t);
off_t lseek(int, off_t, int);
int close(int);
int dup(int);
int dup2(int, int);
int pipe(int[2]);
#ifdef _GNU_SOURCE
int pipe2(int[2], int);
int dup3(int, int, int);
#endif
int isatty(int);
char *ttyname(int);
int ttyname_r(int, char *, size_t);
int ftruncate(int, off_t);
int fchown(int, uid_t, gid_t);
int lockf(int, int, off_t);
int fsync(int);
int fdatasync(int);

int access(const char *, int);
int unlink(const char *);
int rmdir(const char *);
int truncate(const char *, off_t);
int chown(const char *, uid_t, gid_t);
int link(const char *, const char *);
int symlink(const char *, const char *);
ssize_t readlink(const char *__restrict, char *__restrict, size_t);
char *getcwd(char *, size_t);
int chdir(const char *);
int fchdir(int);
int lchown(const char *, uid_t, gid_t);

int faccessat(int, const char *, int, int);
int fchownat(int, const char *, uid_t, gid_t, int);
int linkat(int, const char *, int, const char *, int);
ssize_t readlinkat(int, const char *__restrict, char *__restrict, size_t);
int symlinkat(const char *, int, const char *);
int unlinkat(int, const char *, int);

pid_t getpid(void);
uid_t getuid(void);
uid_t geteuid(void);
gid_t getgid(void);
gid_t getegid(void);
int getgroups(int, gid_t[]);
char *getlogin(void);
int getlogin_r(char *, size_t);
int nice(int);
void _exit(int) __attribute__((__noreturn__));
unsigned alarm(unsigned);
useconds_t ualarm(useconds_t, useconds_t);
int pause(void);
unsigned sleep(unsigned);
int usleep(useconds_t);

extern char **environ;

int getopt(int, char *const[], const char *);
extern char *optarg;
extern int optind, opterr, optopt;

__END_DECLS

/* Programs for Linux count on getting it by way of one header or another. */
#if defined(_GNU_SOURCE) || defined(_DEFAULT_SOURCE) ||                                            \
    !(defined(__STRICT_ANSI__) || defined(_POSIX_C_SOURCE) || defined(_XOPEN_SOURCE))
#include <sys/select.h>
#endif

#endif
