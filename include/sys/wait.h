#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H

#include <bits/siginfo.h>
#include <bits/wait_status.h>
#include <features.h>
#ifdef __LANEC_EXTENSIONS
#include <signal.h>
#endif

__BEGIN_DECLS

#define WAIT_ANY (-1)
#define WAIT_MYPGRP 0

typedef enum { P_ALL, P_PID, P_PGID } idtype_t;

struct rusage;

pid_t wait(int *);
pid_t waitpid(pid_t, int *, int);
int waitid(idtype_t, id_t, siginfo_t *, int);
pid_t wait3(int *, int, struct rusage *);
pid_t wait4(pid_t, int *, int, struct rusage *);

__END_DECLS

#endif
