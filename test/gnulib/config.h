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
#define _GL_ATTRIBUTE_CONST
#define _GL_ATTRIBUTE_PURE
#define _GL_ATTRIBUTE_NOINLINE __attribute__((noinline))
#define _GL_UNUSED_LABEL
#define HAVE_SYS_MMAN_H 1
#define HAVE_ISNAND_IN_LIBC 1
#define HAVE_ISNANF_IN_LIBC 1
#define HAVE_ISNANL_IN_LIBC 1
#define HAVE_UNISTD_H 1
#define HAVE_MBSTATE_T 1
#define HAVE_SYMLINK 1
#define HAVE_SAME_LONG_DOUBLE_AS_DOUBLE (__LDBL_MANT_DIG__ == __DBL_MANT_DIG__)
#define DBL_EXPBIT0_WORD 1
#define DBL_EXPBIT0_BIT 20
#define FLT_EXPBIT0_WORD 0
#define FLT_EXPBIT0_BIT 23
#define O_BINARY 0
#define O_TEXT 0
#define _GL_UNUSED __attribute__((unused))
#define _GL_ATTRIBUTE_MAYBE_UNUSED _GL_UNUSED

#include <assert.h>
#include <errno.h>
#include <stdalign.h>
#include <stdbool.h>

#endif
