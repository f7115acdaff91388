#ifndef _SIGNAL_H
#define _SIGNAL_H

#include <features.h>

/* A signal comes only from raise or abort. The numbers are Linux's. */
#define SIGHUP 1
#define SIGINT 2
#define SIGQUIT 3
#define SIGILL 4
#define SIGTRAP 5
#define SIGABRT 6
#define SIGBUS 7
#define SIGFPE 8
#define SIGKILL 9
#define SIGUSR1 10
#define SIGSEGV 11
#define SIGUSR2 12
#define SIGPIPE 13
#define SIGALRM 14
#define SIGTERM 15
#define SIGCHLD 17
#define SIGCONT 18
#define SIGSTOP 19
#define SIGTSTP 20
#define SIGTTIN 21
#define SIGTTOU 22
#define SIGURG 23
#define SIGXCPU 24
#define SIGXFSZ 25
#define SIGVTALRM 26
#define SIGPROF 27
#define SIGWINCH 28
#define SIGSYS 31

#define SIG_DFL ((void (*)(int))0)
#define SIG_IGN ((void (*)(int))(-2))
#define SIG_ERR ((void (*)(int))(-1))

__BEGIN_DECLS

typedef int sig_atomic_t;

int raise(int);
void (*signal(int, void (*)(int)))(int);

#ifdef __LANEC_EXTENSIONS
#define NSIG 32
typedef void (*sighandler_t)(int);
#endif

__END_DECLS

#endif
