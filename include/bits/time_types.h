/* What <time.h> shares with the POSIX headers. */
#ifndef _BITS_TIME_TYPES_H
#define _BITS_TIME_TYPES_H

typedef long clock_t;
typedef int clockid_t;
typedef long time_t;

struct timespec {
    time_t tv_sec;
    long tv_nsec;
};

#endif
