#ifndef _STRING_H
#define _STRING_H

#include <features.h>
#ifdef __LANEC_EXTENSIONS
#include <bits/locale_type.h>
#endif

#define __need_size_t
#define __need_NULL
#include <stddef.h>

__BEGIN_DECLS

void *memchr(const void *, int, size_t);
int memcmp(const void *, const void *, size_t);
void *memcpy(void *__restrict, const void *__restrict, size_t);
void *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
char *strcat(char *__restrict, const char *__restrict);
char *strchr(const char *, int);
int strcmp(const char *, const char *);
int strcoll(const char *, const char *);
char *strcpy(char *__restrict, const char *__restrict);
size_t strcspn(const char *, const char *);
char *strerror(int);
size_t strlen(const char *);
char *strncat(char *__restrict, const char *__restrict, size_t);
int strncmp(const char *, const char *, size_t);
char *strncpy(char *__restrict, const char *__restrict, size_t);
char *strpbrk(const char *, const char *);
char *strrchr(const char *, int);
size_t strspn(const char *, const char *);
char *strstr(const char *, const char *);
char *strtok(char *__restrict, const char *__restrict);
size_t strxfrm(char *__restrict, const char *__restrict, size_t);

#ifdef __LANEC_C23
void *memccpy(void *__restrict, const void *__restrict, int, size_t);
void *memset_explicit(void *, int, size_t);
char *strdup(const char *);
char *strndup(const char *, size_t);
#endif

#ifdef __LANEC_EXTENSIONS
void explicit_bzero(void *, size_t);
void *memmem(const void *, size_t, const void *, size_t);
void *mempcpy(void *__restrict, const void *__restrict, size_t);
void *memrchr(const void *, int, size_t);
char *stpcpy(char *__restrict, const char *__restrict);
char *stpncpy(char *__restrict, const char *__restrict, size_t);
char *strcasestr(const char *, const char *);
char *strchrnul(const char *, int);
int strcoll_l(const char *, const char *, locale_t);
char *strerror_l(int, locale_t);
size_t strlcat(char *__restrict, const char *__restrict, size_t);
size_t strlcpy(char *__restrict, const char *__restrict, size_t);
size_t strnlen(const char *, size_t);
char *strsep(char **__restrict, const char *__restrict);
char *strsignal(int);
char *strtok_r(char *__restrict, const char *__restrict, char **__restrict);
size_t strxfrm_l(char *__restrict, const char *__restrict, size_t, locale_t);
/* The POSIX form, also under _GNU_SOURCE. */
int strerror_r(int, char *, size_t);
#endif

#ifdef _GNU_SOURCE
int strverscmp(const char *, const char *);
#endif

__END_DECLS

#ifdef __LANEC_EXTENSIONS
#include <strings.h>
#endif

#endif
