#ifndef _LIMITS_H
#define _LIMITS_H

#include <features.h>

#define MB_LEN_MAX 4

/* The compiler knows the integer types. */
#include_next <limits.h>

#ifdef __LANEC_EXTENSIONS
#define LONG_BIT 64
#define WORD_BIT 32
#define SSIZE_MAX LONG_MAX
#define NL_ARGMAX 4096
#define LINE_MAX 2048
#define NAME_MAX 255
#define PATH_MAX 4096
#define PIPE_BUF 4096
#define IOV_MAX 1024
#define HOST_NAME_MAX 64
#define RE_DUP_MAX 32767
#define PTHREAD_DESTRUCTOR_ITERATIONS 4
#define PTHREAD_KEYS_MAX 1024
#define PTHREAD_STACK_MIN 16384
#define SEM_VALUE_MAX INT_MAX
#endif

#endif
