#ifndef _SYS_TYPES_H
#define _SYS_TYPES_H

#include <bits/time_types.h>

#define __need_size_t
#include <stddef.h>

/* The widths are those of 64-bit Linux. */
typedef long blkcnt_t;
typedef long blksize_t;
typedef unsigned long dev_t;
typedef unsigned gid_t;
typedef unsigned id_t;
typedef unsigned long ino_t;
typedef unsigned mode_t;
typedef unsigned long nlink_t;
typedef long off_t;
typedef long off64_t;
typedef int pid_t;
typedef long ssize_t;
typedef long suseconds_t;
typedef unsigned uid_t;
typedef unsigned useconds_t;

#include <features.h>

#ifdef __LANEC_EXTENSIONS
#include <stdint.h>

typedef char *caddr_t;
typedef unsigned char u_char;
typedef unsigned short u_short, ushort;
typedef unsigned u_int, uint;
typedef unsigned long u_long, ulong;
typedef uint8_t u_int8_t;
typedef uint16_t u_int16_t;
typedef uint32_t u_int32_t;
typedef uint64_t u_int64_t;
#endif

#endif
