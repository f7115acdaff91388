/* What <signal.h> shares with <sys/wait.h>. */
#ifndef _BITS_SIGINFO_H
#define _BITS_SIGINFO_H

#include <sys/types.h>

union sigval {
    int sival_int;
    void *sival_ptr;
};

typedef struct {
    int si_signo, si_code, si_errno, si_status;
    pid_t si_pid;
    uid_t si_uid;
    void *si_addr;
    long si_band;
    union sigval si_value;
} siginfo_t;

#endif
