#ifndef _STDIO_H
#define _STDIO_H

#include <bits/file.h>
#include <bits/scanf_c23.h>
#include <features.h>

#define __need_size_t
#define __need_NULL
#include <stddef.h>

__BEGIN_DECLS

typedef struct {
    long __offset;
} fpos_t;

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define L_tmpnam 32
#define TMP_MAX 1000000

#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

extern FILE *const stdin;
extern FILE *const stdout;
extern FILE *const stderr;
#define stdin stdin
#define stdout stdout
#define stderr stderr

#define __LANEC_PRINTF(format, first) __attribute__((__format__(__printf__, format, first)))
#define __LANEC_SCANF(format, first) __attribute__((__format__(__scanf__, format, first)))

int remove(const char *);
int rename(const char *, const char *);
FILE *tmpfile(void);
char *tmpnam(char *);

FILE *fopen(const char *__restrict, const char *__restrict);
FILE *freopen(const char *__restrict, const char *__restrict, FILE *__restrict);
int fclose(FILE *);
int fflush(FILE *);
void setbuf(FILE *__restrict, char *__restrict);
int setvbuf(FILE *__restrict, char *__restrict, int, size_t);

int printf(const char *__restrict, ...) __LANEC_PRINTF(1, 2);
int fprintf(FILE *__restrict, const char *__restrict, ...) __LANEC_PRINTF(2, 3);
int sprintf(char *__restrict, const char *__restrict, ...) __LANEC_PRINTF(2, 3);
int vprintf(const char *__restrict, __builtin_va_list) __LANEC_PRINTF(1, 0);
int vfprintf(FILE *__restrict, const char *__restrict, __builtin_va_list) __LANEC_PRINTF(2, 0);
int vsprintf(char *__restrict, const char *__restrict, __builtin_va_list) __LANEC_PRINTF(2, 0);

int scanf(const char *__restrict, ...) __LANEC_SCANF(1, 2);
int fscanf(FILE *__restrict, const char *__restrict, ...) __LANEC_SCANF(2, 3);
int sscanf(const char *__restrict, const char *__restrict, ...) __LANEC_SCANF(2, 3);

#ifdef __LANEC_C99
int snprintf(char *__restrict, size_t, const char *__restrict, ...) __LANEC_PRINTF(3, 4);
int vsnprintf(char *__restrict, size_t, const char *__restrict, __builtin_va_list)
    __LANEC_PRINTF(3, 0);
int vscanf(const char *__restrict, __builtin_va_list) __LANEC_SCANF(1, 0);
int vfscanf(FILE *__restrict, const char *__restrict, __builtin_va_list) __LANEC_SCANF(2, 0);
int vsscanf(const char *__restrict, const char *__restrict, __builtin_va_list) __LANEC_SCANF(2, 0);
#endif

int fgetc(FILE *);
int getc(FILE *);
int getchar(void);
int ungetc(int, FILE *);
char *fgets(char *__restrict, int, FILE *__restrict);
size_t fread(void *__restrict, size_t, size_t, FILE *__restrict);

int fputc(int, FILE *);
int putc(int, FILE *);
int putchar(int);
int fputs(const char *__restrict, FILE *__restrict);
int puts(const char *);
size_t fwrite(const void *__restrict, size_t, size_t, FILE *__restrict);

int fseek(FILE *, long, int);
long ftell(FILE *);
void rewind(FILE *);
int fgetpos(FILE *__restrict, fpos_t *__restrict);
int fsetpos(FILE *, const fpos_t *);

void clearerr(FILE *);
int feof(FILE *);
int ferror(FILE *);
void perror(const char *);

__END_DECLS

#ifdef __LANEC_EXTENSIONS

#define __need_va_list
#include <stdarg.h>
#include <sys/types.h>

__BEGIN_DECLS

#define L_ctermid 9
#define P_tmpdir "/tmp"

FILE *fdopen(int, const char *);
FILE *fmemopen(void *__restrict, size_t, const char *__restrict);
FILE *open_memstream(char **, size_t *);
FILE *popen(const char *, const char *);
int pclose(FILE *);
int renameat(int, const char *, int, const char *);
int fileno(FILE *);
int fseeko(FILE *, off_t, int);
off_t ftello(FILE *);
void setbuffer(FILE *__restrict, char *__restrict, size_t);
void setlinebuf(FILE *);

ssize_t getdelim(char **__restrict, size_t *__restrict, int, FILE *__restrict);
ssize_t getline(char **__restrict, size_t *__restrict, FILE *__restrict);

int asprintf(char **__restrict, const char *__restrict, ...) __LANEC_PRINTF(2, 3);
int vasprintf(char **__restrict, const char *__restrict, __builtin_va_list) __LANEC_PRINTF(2, 0);
int dprintf(int, const char *__restrict, ...) __LANEC_PRINTF(2, 3);
int vdprintf(int, const char *__restrict, __builtin_va_list) __LANEC_PRINTF(2, 0);

void flockfile(FILE *);
int ftrylockfile(FILE *);
void funlockfile(FILE *);
int getc_unlocked(FILE *);
int getchar_unlocked(void);
int putc_unlocked(int, FILE *);
int putchar_unlocked(int);
int fgetc_unlocked(FILE *);
int fputc_unlocked(int, FILE *);
char *fgets_unlocked(char *__restrict, int, FILE *__restrict);
int fputs_unlocked(const char *__restrict, FILE *__restrict);
size_t fread_unlocked(void *__restrict, size_t, size_t, FILE *__restrict);
size_t fwrite_unlocked(const void *__restrict, size_t, size_t, FILE *__restrict);
int fflush_unlocked(FILE *);
void clearerr_unlocked(FILE *);
int feof_unlocked(FILE *);
int ferror_unlocked(FILE *);
int fileno_unlocked(FILE *);

#ifdef _GNU_SOURCE
typedef ssize_t cookie_read_function_t(void *, char *, size_t);
typedef ssize_t cookie_write_function_t(void *, const char *, size_t);
typedef int cookie_seek_function_t(void *, off64_t *, int);
typedef int cookie_close_function_t(void *);
typedef struct {
    cookie_read_function_t *read;
    cookie_write_function_t *write;
    cookie_seek_function_t *seek;
    cookie_close_function_t *close;
} cookie_io_functions_t;

FILE *fopencookie(void *__restrict, const char *__restrict, cookie_io_functions_t);
#endif

__END_DECLS

#endif

#endif
