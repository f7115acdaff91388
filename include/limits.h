#ifndef _LIMITS_H
#define _LIMITS_H

#include <features.h>

#define MB_LEN_MAX 4

/* The compiler knows the integer types. */
#include_next <limits.h>

#if defined(__LANEC_ALL_C23) && !defined(INT_WIDTH)
#define BOOL_WIDTH 1
#define CHAR_WIDTH 8
#define SCHAR_WIDTH 8
#define UCHAR_WIDTH 8
#define SHRT_WIDTH 16
#define USHRT_WIDTH 16
#define INT_WIDTH 32
#define UINT_WIDTH 32
#define LONG_WIDTH 64
#define ULONG_WIDTH 64
#define LLONG_WIDTH 64
#define ULLONG_WIDTH 64
#endif
#if defined(__LANEC_ALL_C23) && !defined(BOOL_MAX)
#define BOOL_MAX 1
#endif

#ifdef __LANEC_EXTENSIONS
#include <bits/least_limits.h>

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

/* These are the host's matter, and have Linux's values. */
#define BC_BASE_MAX _POSIX2_BC_BASE_MAX
#define BC_DIM_MAX _POSIX2_BC_DIM_MAX
#define BC_SCALE_MAX _POSIX2_BC_SCALE_MAX
#define BC_STRING_MAX _POSIX2_BC_STRING_MAX
#define EXPR_NEST_MAX _POSIX2_EXPR_NEST_MAX
#define LOGIN_NAME_MAX 256
#define MAX_CANON 255
#define MAX_INPUT 255
#define NGROUPS_MAX 65536
#define NZERO 20
#define TTY_NAME_MAX 32

/* No locale here comes near the least that POSIX allows. */
#define CHARCLASS_NAME_MAX _POSIX2_CHARCLASS_NAME_MAX
#define COLL_WEIGHTS_MAX _POSIX2_COLL_WEIGHTS_MAX
#define NL_LANGMAX 14
#define NL_MSGMAX 32767
#define NL_SETMAX 255
#define NL_TEXTMAX _POSIX2_LINE_MAX
#endif

#endif
