/* What <time.h> shares with <sys/types.h>. */
#ifndef _BITS_PROCESS_TYPES_H
#define _BITS_PROCESS_TYPES_H

typedef int pid_t;
typedef void *timer_t;

#endif
