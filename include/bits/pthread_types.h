/* What <pthread.h> shares with <sys/types.h>. */
#ifndef _BITS_PTHREAD_TYPES_H
#define _BITS_PTHREAD_TYPES_H

#include <bits/thread_types.h>

typedef unsigned long pthread_t;
typedef unsigned pthread_key_t;
typedef struct __lanec_mutex pthread_mutex_t;
typedef struct __lanec_condition pthread_cond_t;
typedef struct __lanec_once pthread_once_t;
typedef __UINT64_TYPE__ pthread_spinlock_t;

typedef struct {
    __UINT64_TYPE__ __holders;
} pthread_rwlock_t;

typedef struct {
    __UINT64_TYPE__ __arrivals, __departures;
    unsigned __count;
} pthread_barrier_t;

typedef struct {
    unsigned long __stack_size, __guard_size;
    int __detach_state, __inherits;
} pthread_attr_t;

typedef struct {
    int __type, __sharing;
} pthread_mutexattr_t;

typedef struct {
    int __clock, __sharing;
} pthread_condattr_t;

typedef struct {
    int __sharing;
} pthread_rwlockattr_t;

typedef struct {
    int __sharing;
} pthread_barrierattr_t;

#endif
