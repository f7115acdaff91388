#ifndef _SEMAPHORE_H
#define _SEMAPHORE_H

#include <features.h>
#include <time.h>

__BEGIN_DECLS

typedef struct {
    __UINT64_TYPE__ __value;
} sem_t;

#define SEM_FAILED ((sem_t *)0)

int sem_init(sem_t *, int, unsigned);
int sem_destroy(sem_t *);
int sem_post(sem_t *);
int sem_wait(sem_t *);
int sem_trywait(sem_t *);
int sem_timedwait(sem_t *__restrict, const struct timespec *__restrict);
int sem_clockwait(sem_t *__restrict, clockid_t, const struct timespec *__restrict);
int sem_getvalue(sem_t *__restrict, int *__restrict);

__END_DECLS

#endif
