// What GNU's packages ask of a C library, and the calls that POSIX's constants lead programs to.
#define _GNU_SOURCE
#include <errno.h>
// gnulib does this, once it has included <errno.h>.
#ifndef _FEATURES_H
#define _FEATURES_H 1
#endif
#include "../../stdio/files.h"
#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <time.h>

_Static_assert(SIZE_WIDTH == 64 && INT_FAST16_WIDTH == 8 * sizeof(int_fast16_t) && INT_WIDTH == 32,
               "_GNU_SOURCE brings C23's widths");

socklen_t without_which_configure_stops;

static void reading(void) {
    make_file("text", "abcdef");
    FILE *file = fopen("text", "r");
    size_t size = 0;
    assert(__freadable(file) && __freading(file) && !__fwritable(file) && !__fwriting(file));
    assert(!__freadahead(file) && !__freadptr(file, &size));
    assert(getc(file) == 'a' && __freadahead(file) == 5 && __fbufsize(file) >= 6);
    assert(ungetc('z', file) == 'z' && !memcmp(__freadptr(file, &size), "zbcdef", 6) && size == 6);
    __freadptrinc(file, 2);
    assert(getc(file) == 'c' && ftell(file) == 3);
    __fpurge(file);
    assert(getc(file) == EOF && !ferror(file));
    __fseterr(file);
    assert(ferror(file) && fclose(file) == 0);
}

static void writing(void) {
    FILE *file = fopen("text", "w+");
    assert(!__freading(file) && !__fwriting(file) && !__flbf(file));
    assert(setvbuf(file, NULL, _IOLBF, 100) == 0 && __flbf(file));
    assert(fputs("lost", file) >= 0 && __fwriting(file) && __fpending(file) == 4);
    __fpurge(file);
    assert(!__fpending(file) && fputs("kept", file) >= 0);
    _flushlbf();
    assert(!__fpending(file) && file_holds("text", "kept") && ftell(file) == 4);
    assert(getc(file) == EOF && __freading(file) && !__fwriting(file));
    assert(__fsetlocking(file, FSETLOCKING_QUERY) == FSETLOCKING_INTERNAL && fclose(file) == 0);
    __fpurge(stdout);
    assert(!__fpending(stdout) && __fwriting(stdout) && !__freading(stdout));
}

static void configuration(void) {
    char text[20];
    assert(sysconf(_SC_VERSION) == _POSIX_VERSION && sysconf(_SC_TIMERS) == _POSIX_TIMERS);
    assert(FAILS(sysconf(_SC_MESSAGE_PASSING), -1, 0) && FAILS(sysconf(9999), -1, EINVAL));
    assert(sysconf(_SC_PHYS_PAGES) > 0);
    assert(pathconf(".", _PC_NAME_MAX) == NAME_MAX && fpathconf(0, _PC_PIPE_BUF) == PIPE_BUF);
    assert(FAILS(pathconf("none", _PC_NAME_MAX), -1, ENOENT) &&
           FAILS(pathconf(".", _PC_ASYNC_IO), -1, 0) && FAILS(fpathconf(0, -1), -1, EINVAL));
    assert(confstr(_CS_PATH, NULL, 0) == 14 && confstr(_CS_PATH, text, 5) == 14 &&
           !strcmp(text, "/bin") && FAILS(confstr(-1, text, 5), 0, EINVAL));
    assert(!setenv("LC_ALL", "fr_FR.CP1251", 1) && !setlocale(LC_ALL, ""));
    assert(sprintf(text, "%" PRIb64, UINT64_C(5)) == 3 && !strcmp(text, "101") && iszero(0.0));
}

static void locks_and_advice(void) {
    int file = open("text", O_RDWR), ends[2];
    assert(!lockf(file, F_LOCK, 0) && !lockf(file, F_TEST, 0) && !lockf(file, F_ULOCK, 0));
    assert(FAILS(lockf(file, 9, 0), -1, EINVAL) &&
           FAILS(lockf(open("text", O_RDONLY), F_TLOCK, 0), -1, EBADF));
    assert(!posix_fadvise(file, 0, 0, POSIX_FADV_SEQUENTIAL) &&
           posix_fadvise(file, 0, 0, 9) == EINVAL && posix_fadvise(99, 0, 0, 0) == EBADF);
    assert(!pipe(ends) && posix_fadvise(ends[0], 0, 0, 0) == ESPIPE);
}

static void sleeping(void) {
    struct timespec end, now;
    clock_gettime(CLOCK_MONOTONIC, &end);
    end.tv_nsec += 20000000;
    end = (struct timespec){end.tv_sec + end.tv_nsec / 1000000000, end.tv_nsec % 1000000000};
    assert(!clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL));
    clock_gettime(CLOCK_MONOTONIC, &now);
    assert(now.tv_sec > end.tv_sec || (now.tv_sec == end.tv_sec && now.tv_nsec >= end.tv_nsec));
    assert(!clock_nanosleep(CLOCK_REALTIME, 0, &(struct timespec){0, 1}, NULL));
    assert(FAILS(clock_nanosleep(CLOCK_REALTIME, 0, &(struct timespec){0, -1}, NULL), EINVAL, 0));
}

int main(int argc, char **argv) {
    const char *slash = strrchr(argv[0], '/');
    assert(argc == 1 && program_invocation_name == argv[0] &&
           program_invocation_short_name == (slash ? slash + 1 : argv[0]));
    reading();
    writing();
    configuration();
    locks_and_advice();
    sleeping();
}
