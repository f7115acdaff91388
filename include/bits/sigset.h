/* What <signal.h> shares with <sys/select.h> and <spawn.h>. */
#ifndef _BITS_SIGSET_H
#define _BITS_SIGSET_H

typedef struct {
    unsigned long __bits;
} sigset_t;

#endif
