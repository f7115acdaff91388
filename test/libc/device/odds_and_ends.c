// Small POSIX, GNU and C23 functions, and the types that POSIX puts in each header.
// stderr: : 1: No such file or directory
// stderr: : twice: No such file or directory
// stderr: : last words
// status: 3
#define _GNU_SOURCE
#include <sys/wait.h>
pid_t from_wait;
#include <signal.h>
size_t from_signal;
#include <wchar.h>
FILE *from_wchar;
va_list also_from_wchar;

#include "../../stdio/files.h"
#include <dlfcn.h>
#include <err.h>
#include <langinfo.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <time.h>

static char text[9000];

static bool formats(const char *format, int year, const char *right) {
    struct tm day = {.tm_year = year - 1900, .tm_mon = 4, .tm_mday = 9};
    return strftime(text, 40, format, &day) && !strcmp(text, right);
}

static void dates(void) {
    assert(formats("%+6Y %+3C %+12F %+4Y %+C", 1987, "+01987 +19 +01987-05-09 1987 19"));
    assert(formats("%F", 987, "0987-05-09") && formats("%F", 12345, "+12345-05-09") &&
           formats("%011F", -44, "-0044-05-09"));
    setenv("TZ", "CET-1", 1);
    assert(formats("%s", 2020, "1588978800"));
    struct tm date = {0};
    assert(*strptime("1588978800!", "%s", &date) == '!' && date.tm_mday == 9 && date.tm_hour == 0);
    assert(!strcmp(nl_langinfo(CODESET), "UTF-8") && !strcmp(nl_langinfo(ABMON_12), "Dec") &&
           !strcmp(nl_langinfo(DAY_1), "Sunday") && !strcmp(nl_langinfo(T_FMT), "%H:%M:%S"));
}

static void machine(void) {
    struct utsname names;
    assert(uname(&names) == 0 && !strcmp(names.sysname, "lanec"));
    assert(gethostname(text, 80) == 0 && !strcmp(text, names.nodename) &&
           getpagesize() == sysconf(_SC_PAGESIZE));
    struct rusage usage;
    struct tms spent;
    assert(getrusage(RUSAGE_SELF, &usage) == 0 && timerisset(&usage.ru_utime) &&
           times(&spent) == spent.tms_utime);
    struct rlimit limit;
    assert(getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur > 3 &&
           setrlimit(RLIMIT_NOFILE, &limit) == 0);
    assert(FAILS(setrlimit(RLIMIT_NPROC, &limit), -1, EPERM));
    assert(getrandom(text, sizeof text, 0) == sizeof text &&
           memcmp(text + 8900, text + 8950, 50) != 0);
    assert(getentropy(text, 256) == 0 && FAILS(getentropy(text, 257), -1, EIO));
    assert(!dlerror() && !dlopen("libm.so", RTLD_NOW) && dlerror() && !dlerror());
    assert(!dlsym(RTLD_DEFAULT, "main") && dlclose(text) != 0 && dlerror());
}

static void unpredictable(void) {
    unsigned seen = 0;
    for (int i = 0; i < 200; i++)
        seen |= 1U << arc4random_uniform(5);
    arc4random_buf(memset(text, 0, 40), 33);
    assert(seen == 31 && memcmp(text, text + 16, 16) != 0 && !text[33]);
    assert(arc4random() != arc4random() || arc4random() != arc4random());
    assert(mktemp(strcpy(text, "aXXXXXX")) == text && *text == 'a' && strcmp(text, "aXXXXXX") != 0);
    assert(FAILS(access(text, F_OK), -1, ENOENT) && FAILS(*mktemp(strcpy(text, "aX")), 0, EINVAL));
}

static void numbers(void) {
    long first = random();
    char *built_in = initstate(1, text + 1, 128);
    assert(random() == first && setstate(built_in) == text + 1 && random() == 846930886);
    assert(fabs(j0(1) - 0.7651976865579666) < 1e-15 && fabs(j1(30) + 0.1187510626166229) < 1e-15);
    assert(fabs(y0(1) - 0.0882569642156770) < 1e-15 && fabs(y1(1) + 0.7812128213002887) < 1e-15);
    assert(fabs(jn(5, 1) - 2.497577302112344e-4) < 1e-18 && FAILS(yn(2, 0), -HUGE_VAL, ERANGE));
    assert(strverscmp("a9", "a10") < 0 && strfromd(text, 9, "%.2f", 1.5) == 4 &&
           !strcmp(text, "1.50"));
    assert(strfromf(text, 9, "%g", 2) == 1 && strfroml(text, 9, "%e", 2) == 12);
}

static void memory(void) {
    void *block = memalign(200, 10);
    assert(memalignment(block) >= 256 && memalignment((void *)24) == 8);
    free_aligned_sized(block, 256, 10);
    free_sized(malloc(5), 5);
    char *page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *page = 1;
    assert(!posix_madvise(page, 1, POSIX_MADV_DONTNEED) && *page &&
           posix_madvise(page, 1, -1) == EINVAL);
    volatile size_t too_large = SIZE_MAX;
    assert(FAILS(fmemopen(NULL, too_large, "w+"), NULL, ENOMEM) &&
           FAILS(fmemopen(NULL, too_large / 2, "w+"), NULL, ENOMEM));
}

static void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vwarn(format, arguments);
    vwarnx(format, arguments);
    va_end(arguments);
}

static int stage;

static void end_last(int status, void *wanted) {
    assert(status == 2 && stage == 1 && wanted == text);
    errx(3, "last %s", "words");
}

static void end_first(void) {
    stage++;
}

int main(void) {
    dates();
    machine();
    unpredictable();
    numbers();
    memory();
    assert(on_exit(end_last, text) == 0 && atexit(end_first) == 0);
    errno = ENOENT;
    warn("%d", 1);
    warnx("%d", 2);
    complain("%s", "twice");
    err(2, NULL);
}
