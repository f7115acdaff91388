#ifndef _STDLIB_H
#define _STDLIB_H

#include <features.h>
#ifdef __LANEC_EXTENSIONS
#include <bits/locale_type.h>
#endif

#define __need_size_t
#define __need_wchar_t
#define __need_NULL
#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 0x7fffffff
/* Multibyte text is always UTF-8. */
#define MB_CUR_MAX ((size_t)4)

__BEGIN_DECLS

typedef struct {
    int quot, rem;
} div_t;

typedef struct {
    long quot, rem;
} ldiv_t;

void *malloc(size_t) __attribute__((__malloc__, __alloc_size__(1)));
void *calloc(size_t, size_t) __attribute__((__malloc__, __alloc_size__(1, 2)));
void *realloc(void *, size_t) __attribute__((__alloc_size__(2)));
void free(void *);

void abort(void) __attribute__((__noreturn__));
int atexit(void (*)(void));
void exit(int) __attribute__((__noreturn__));
char *getenv(const char *);
int system(const char *);

double atof(const char *);
int atoi(const char *);
long atol(const char *);
double strtod(const char *__restrict, char **__restrict);
long strtol(const char *__restrict, char **__restrict, int) __LANEC_IN_C23(strtol);
unsigned long strtoul(const char *__restrict, char **__restrict, int) __LANEC_IN_C23(strtoul);

int rand(void);
void srand(unsigned);

void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));

int abs(int);
long labs(long);
div_t div(int, int);
ldiv_t ldiv(long, long);

int mblen(const char *, size_t);
int mbtowc(wchar_t *__restrict, const char *__restrict, size_t);
int wctomb(char *, wchar_t);
size_t mbstowcs(wchar_t *__restrict, const char *__restrict, size_t);
size_t wcstombs(char *__restrict, const wchar_t *__restrict, size_t);

#ifdef __LANEC_C99
typedef struct {
    long long quot, rem;
} lldiv_t;

void _Exit(int) __attribute__((__noreturn__));
long long atoll(const char *);
long long llabs(long long);
lldiv_t lldiv(long long, long long);
float strtof(const char *__restrict, char **__restrict);
long double strtold(const char *__restrict, char **__restrict);
long long strtoll(const char *__restrict, char **__restrict, int) __LANEC_IN_C23(strtol);
unsigned long long strtoull(const char *__restrict, char **__restrict, int) __LANEC_IN_C23(strtoul);
#endif

#ifdef __LANEC_C11
void *aligned_alloc(size_t, size_t) __attribute__((__malloc__, __alloc_size__(2)));
int at_quick_exit(void (*)(void));
void quick_exit(int) __attribute__((__noreturn__));
#endif

#ifdef __LANEC_ALL_C23
void free_sized(void *, size_t);
void free_aligned_sized(void *, size_t, size_t);
size_t memalignment(const void *);
int strfromd(char *__restrict, size_t, const char *__restrict, double);
int strfromf(char *__restrict, size_t, const char *__restrict, float);
int strfroml(char *__restrict, size_t, const char *__restrict, long double);
#endif

#ifdef __LANEC_EXTENSIONS
int posix_memalign(void **, size_t, size_t);
int on_exit(void (*)(int, void *), void *);
void *reallocarray(void *, size_t, size_t) __attribute__((__alloc_size__(2, 3)));

int clearenv(void);
int putenv(char *);
int setenv(const char *, const char *, int);
int unsetenv(const char *);

int mkstemp(char *);
char *mkdtemp(char *);
char *mktemp(char *);
char *realpath(const char *__restrict, char *__restrict);

void qsort_r(void *, size_t, size_t, int (*)(const void *, const void *, void *), void *);

int rand_r(unsigned *);
long random(void);
void srandom(unsigned);
char *initstate(unsigned, char *, size_t);
char *setstate(char *);
double drand48(void);
double erand48(unsigned short[3]);
long jrand48(unsigned short[3]);
long lrand48(void);
long mrand48(void);
long nrand48(unsigned short[3]);
unsigned short *seed48(unsigned short[3]);
void srand48(long);

__UINT32_TYPE__ arc4random(void);
void arc4random_buf(void *, size_t);
__UINT32_TYPE__ arc4random_uniform(__UINT32_TYPE__);
#endif

#if defined(_GNU_SOURCE) || defined(__cplusplus)
double strtod_l(const char *__restrict, char **__restrict, locale_t);
float strtof_l(const char *__restrict, char **__restrict, locale_t);
long double strtold_l(const char *__restrict, char **__restrict, locale_t);
long strtol_l(const char *__restrict, char **__restrict, int, locale_t) __LANEC_IN_C23(strtol_l);
long long strtoll_l(const char *__restrict, char **__restrict, int, locale_t)
    __LANEC_IN_C23(strtol_l);
unsigned long strtoul_l(const char *__restrict, char **__restrict, int, locale_t)
    __LANEC_IN_C23(strtoul_l);
unsigned long long strtoull_l(const char *__restrict, char **__restrict, int, locale_t)
    __LANEC_IN_C23(strtoul_l);
#endif

__END_DECLS

#ifdef __LANEC_EXTENSIONS
#include <alloca.h>
#include <bits/wait_status.h>
#include <sys/types.h>
#endif

#endif
