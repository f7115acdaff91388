/* What gnulib's configure would find, on the host and on a GPU alike. */
#ifndef TEST_GNULIB_CONFIG_H
#define TEST_GNULIB_CONFIG_H

#define _GNU_SOURCE 1
#define USE_POSIX_THREADS 1
#define HAVE_PTHREAD_RWLOCK 1
#define HAVE_PTHREAD_MUTEX_RECURSIVE 1
#define HAVE_SEMAPHORE_H 1
#define HAVE_THREAD_LOCAL 1
#define _GL_CONFIG_H_INCLUDED 1
#define _GL_INLINE static inline
#define _GL_EXTERN_INLINE static inline
#define _GL_INLINE_HEADER_BEGIN
#define _GL_INLINE_HEADER_END
#define _GL_UNUSED __attribute__((unused))
#define _GL_ATTRIBUTE_MAYBE_UNUSED _GL_UNUSED

#include <assert.h>
#include <errno.h>
#include <stdbool.h>

#endif
