/* What <threads.h> shares with <pthread.h>. All zeros is a valid first state of each. */
#ifndef _BITS_THREAD_TYPES_H
#define _BITS_THREAD_TYPES_H

struct __lanec_mutex {
    __UINT64_TYPE__ __owner;
    unsigned __depth;
    int __type;
};

struct __lanec_condition {
    __UINT64_TYPE__ __tickets, __waiters;
    int __clock;
};

struct __lanec_once {
    __UINT64_TYPE__ __state;
};

#endif
