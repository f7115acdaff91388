#ifndef _TIME_H
#define _TIME_H

#include <bits/time_types.h>
#include <features.h>
#ifdef __LANEC_EXTENSIONS
#include <bits/locale_type.h>
#include <bits/process_types.h>
#endif

#define __need_size_t
#define __need_NULL
#include <stddef.h>

#define CLOCKS_PER_SEC ((clock_t)1000000)

__BEGIN_DECLS

struct tm {
    int tm_sec, tm_min, tm_hour;
    int tm_mday, tm_mon, tm_year;
    int tm_wday, tm_yday, tm_isdst;
    long tm_gmtoff;
    const char *tm_zone;
};

char *asctime(const struct tm *);
clock_t clock(void);
char *ctime(const time_t *);
double difftime(time_t, time_t);
struct tm *gmtime(const time_t *);
struct tm *localtime(const time_t *);
time_t mktime(struct tm *);
size_t strftime(char *__restrict, size_t, const char *__restrict, const struct tm *__restrict);
time_t time(time_t *);

#ifdef __LANEC_C11
#define TIME_UTC 1
int timespec_get(struct timespec *, int);
#endif

#ifdef __LANEC_C23
struct tm *gmtime_r(const time_t *__restrict, struct tm *__restrict);
struct tm *localtime_r(const time_t *__restrict, struct tm *__restrict);
time_t timegm(struct tm *);
int timespec_getres(struct timespec *, int);
#endif

#ifdef __LANEC_EXTENSIONS
/* The CPU-time clocks, like clock(), give the time since the program was loaded. */
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4

#define TIMER_ABSTIME 1

struct sigevent;
struct itimerspec {
    struct timespec it_interval, it_value;
};

char *asctime_r(const struct tm *__restrict, char *__restrict);
int clock_getres(clockid_t, struct timespec *);
int clock_gettime(clockid_t, struct timespec *);
int clock_nanosleep(clockid_t, int, const struct timespec *, struct timespec *);
char *ctime_r(const time_t *, char *);
int nanosleep(const struct timespec *, struct timespec *);
char *strptime(const char *__restrict, const char *__restrict, struct tm *__restrict);
char *strptime_l(const char *__restrict, const char *__restrict, struct tm *__restrict, locale_t);
size_t strftime_l(char *__restrict, size_t, const char *__restrict, const struct tm *__restrict,
                  locale_t);

void tzset(void);
extern char *tzname[2];
extern int daylight;
extern long timezone;
#endif

__END_DECLS

#endif
