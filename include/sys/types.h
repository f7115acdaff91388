#ifndef _SYS_TYPES_H
#define _SYS_TYPES_H

#include <bits/process_types.h>
#include <bits/pthread_types.h>
#include <bits/time_types.h>
#include <features.h>

#define __need_size_t
#include <stddef.h>

/* The widths are those of 64-bit Linux. */
typedef long blkcnt_t;
typedef long blksize_t;
typedef unsigned long dev_t;
typedef unsigned long fsblkcnt_t, fsfilcnt_t;
typedef unsigned gid_t;
typedef unsigned id_t;
typedef unsigned long ino_t;
typedef int key_t;
typedef unsigned mode_t;
typedef unsigned long nlink_t;
typedef long off_t;
typedef long off64_t;
typedef long ssize_t;
typedef long suseconds_t;
typedef unsigned uid_t;
typedef unsigned useconds_t;

#ifdef __LANEC_EXTENSIONS
/* There are no sockets, but without this gnulib's configure stops, even for nanosleep's sake. */
typedef unsigned socklen_t;
typedef char *caddr_t;
typedef unsigned char u_char;
typedef unsigned short u_short, ushort;
typedef unsigned u_int, uint;
typedef unsigned long u_long, ulong;
typedef __INT8_TYPE__ int8_t;
typedef __UINT8_TYPE__ u_int8_t;
typedef __INT16_TYPE__ int16_t;
typedef __UINT16_TYPE__ u_int16_t;
typedef __INT32_TYPE__ int32_t;
typedef __UINT32_TYPE__ u_int32_t;
typedef __INT64_TYPE__ int64_t;
typedef __UINT64_TYPE__ u_int64_t;
#endif

#endif
