#ifndef _SYS_TIME_H
#define _SYS_TIME_H

#include <features.h>
#include <sys/select.h>
#include <sys/types.h>

__BEGIN_DECLS

struct timezone {
    int tz_minuteswest, tz_dsttime;
};

struct itimerval {
    struct timeval it_interval, it_value;
};

#define ITIMER_REAL 0
/* There are no timers of CPU time, so these give EINVAL. */
#define ITIMER_VIRTUAL 1
#define ITIMER_PROF 2

int getitimer(int, struct itimerval *);
int setitimer(int, const struct itimerval *__restrict, struct itimerval *__restrict);
int gettimeofday(struct timeval *__restrict, void *__restrict);
int utimes(const char *, const struct timeval[2]);

__END_DECLS

#define timerclear(t) ((t)->tv_sec = (t)->tv_usec = 0)
#define timerisset(t) ((t)->tv_sec || (t)->tv_usec)
#define timercmp(a, b, op)                                                                         \
    ((a)->tv_sec == (b)->tv_sec ? (a)->tv_usec op(b)->tv_usec : (a)->tv_sec op(b)->tv_sec)
#define timeradd(a, b, sum) __timer_set(sum, (a)->tv_sec + (b)->tv_sec, (a)->tv_usec + (b)->tv_usec)
#define timersub(a, b, difference)                                                                 \
    __timer_set(difference, (a)->tv_sec - (b)->tv_sec - 1, (a)->tv_usec - (b)->tv_usec + 1000000)
#define __timer_set(t, seconds, microseconds)                                                      \
    ((t)->tv_sec = (seconds), (t)->tv_usec = (microseconds),                                       \
     (t)->tv_sec += (t)->tv_usec / 1000000, (t)->tv_usec %= 1000000)

#endif
