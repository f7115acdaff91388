// The functions that <lanec/cuda.h> passes on to libc as they are. Each is a symbol with the prefix
// __lanec_cuda_, since CUDA has a malloc and a printf of its own.
#ifndef LANEC_CUDA_FUNCTIONS_H
#define LANEC_CUDA_FUNCTIONS_H

// X gets the result, the name, the parameters and the arguments.
// NOLINTBEGIN(bugprone-macro-parentheses): they are types
#define LANEC_OF_0_(X, result, name) X(result, name, (void), ())
#define LANEC_OF_1_(X, result, name, A) X(result, name, (A a), (a))
#define LANEC_OF_2_(X, result, name, A, B) X(result, name, (A a, B b), (a, b))
#define LANEC_OF_3_(X, result, name, A, B, C) X(result, name, (A a, B b, C c), (a, b, c))
#define LANEC_OF_4_(X, result, name, A, B, C, D) X(result, name, (A a, B b, C c, D d), (a, b, c, d))
// NOLINTEND(bugprone-macro-parentheses)

#define LANEC_CUDA_FUNCTIONS_(X)                                                                   \
    LANEC_OF_2_(X, FILE *, fopen, const char *, const char *)                                      \
    LANEC_OF_3_(X, FILE *, fmemopen, void *, size_t, const char *)                                 \
    LANEC_OF_2_(X, FILE *, open_memstream, char **, size_t *)                                      \
    LANEC_OF_0_(X, FILE *, tmpfile)                                                                \
    LANEC_OF_1_(X, int, fclose, FILE *)                                                            \
    LANEC_OF_1_(X, int, fflush, FILE *)                                                            \
    LANEC_OF_4_(X, int, setvbuf, FILE *, char *, int, size_t)                                      \
    LANEC_OF_1_(X, int, remove, const char *)                                                      \
    LANEC_OF_2_(X, int, rename, const char *, const char *)                                        \
    LANEC_OF_1_(X, int, fgetc, FILE *)                                                             \
    LANEC_OF_1_(X, int, getc, FILE *)                                                              \
    LANEC_OF_0_(X, int, getchar)                                                                   \
    LANEC_OF_2_(X, int, ungetc, int, FILE *)                                                       \
    LANEC_OF_3_(X, char *, fgets, char *, int, FILE *)                                             \
    LANEC_OF_3_(X, long, getline, char **, size_t *, FILE *)                                       \
    LANEC_OF_4_(X, long, getdelim, char **, size_t *, int, FILE *)                                 \
    LANEC_OF_4_(X, size_t, fread, void *, size_t, size_t, FILE *)                                  \
    LANEC_OF_2_(X, int, fputc, int, FILE *)                                                        \
    LANEC_OF_2_(X, int, putc, int, FILE *)                                                         \
    LANEC_OF_1_(X, int, putchar, int)                                                              \
    LANEC_OF_2_(X, int, fputs, const char *, FILE *)                                               \
    LANEC_OF_1_(X, int, puts, const char *)                                                        \
    LANEC_OF_4_(X, size_t, fwrite, const void *, size_t, size_t, FILE *)                           \
    LANEC_OF_3_(X, int, fseek, FILE *, long, int)                                                  \
    LANEC_OF_1_(X, long, ftell, FILE *)                                                            \
    LANEC_OF_1_(X, void, rewind, FILE *)                                                           \
    LANEC_OF_1_(X, void, clearerr, FILE *)                                                         \
    LANEC_OF_1_(X, int, feof, FILE *)                                                              \
    LANEC_OF_1_(X, int, ferror, FILE *)                                                            \
    LANEC_OF_1_(X, void, perror, const char *)                                                     \
    LANEC_OF_1_(X, void *, malloc, size_t)                                                         \
    LANEC_OF_2_(X, void *, calloc, size_t, size_t)                                                 \
    LANEC_OF_2_(X, void *, realloc, void *, size_t)                                                \
    LANEC_OF_2_(X, void *, aligned_alloc, size_t, size_t)                                          \
    LANEC_OF_1_(X, void, free, void *)                                                             \
    LANEC_OF_0_(X, void, abort)                                                                    \
    LANEC_OF_1_(X, void, exit, int)                                                                \
    LANEC_OF_1_(X, int, atoi, const char *)                                                        \
    LANEC_OF_1_(X, long, atol, const char *)                                                       \
    LANEC_OF_1_(X, long long, atoll, const char *)                                                 \
    LANEC_OF_1_(X, double, atof, const char *)                                                     \
    LANEC_OF_3_(X, long, strtol, const char *, char **, int)                                       \
    LANEC_OF_3_(X, long long, strtoll, const char *, char **, int)                                 \
    LANEC_OF_3_(X, unsigned long, strtoul, const char *, char **, int)                             \
    LANEC_OF_3_(X, unsigned long long, strtoull, const char *, char **, int)                       \
    LANEC_OF_2_(X, float, strtof, const char *, char **)                                           \
    LANEC_OF_2_(X, double, strtod, const char *, char **)                                          \
    LANEC_OF_3_(X, void *, memchr, const void *, int, size_t)                                      \
    LANEC_OF_3_(X, int, memcmp, const void *, const void *, size_t)                                \
    LANEC_OF_3_(X, void *, memmove, void *, const void *, size_t)                                  \
    LANEC_OF_1_(X, size_t, strlen, const char *)                                                   \
    LANEC_OF_2_(X, size_t, strnlen, const char *, size_t)                                          \
    LANEC_OF_2_(X, char *, strcpy, char *, const char *)                                           \
    LANEC_OF_3_(X, char *, strncpy, char *, const char *, size_t)                                  \
    LANEC_OF_2_(X, char *, strcat, char *, const char *)                                           \
    LANEC_OF_3_(X, char *, strncat, char *, const char *, size_t)                                  \
    LANEC_OF_1_(X, char *, strdup, const char *)                                                   \
    LANEC_OF_2_(X, char *, strndup, const char *, size_t)                                          \
    LANEC_OF_2_(X, int, strcmp, const char *, const char *)                                        \
    LANEC_OF_3_(X, int, strncmp, const char *, const char *, size_t)                               \
    LANEC_OF_2_(X, int, strcasecmp, const char *, const char *)                                    \
    LANEC_OF_3_(X, int, strncasecmp, const char *, const char *, size_t)                           \
    LANEC_OF_2_(X, char *, strchr, const char *, int)                                              \
    LANEC_OF_2_(X, char *, strrchr, const char *, int)                                             \
    LANEC_OF_2_(X, char *, strstr, const char *, const char *)                                     \
    LANEC_OF_2_(X, char *, strpbrk, const char *, const char *)                                    \
    LANEC_OF_2_(X, size_t, strspn, const char *, const char *)                                     \
    LANEC_OF_2_(X, size_t, strcspn, const char *, const char *)                                    \
    LANEC_OF_3_(X, char *, strtok_r, char *, const char *, char **)                                \
    LANEC_OF_1_(X, int, isalnum, int)                                                              \
    LANEC_OF_1_(X, int, isalpha, int)                                                              \
    LANEC_OF_1_(X, int, isblank, int)                                                              \
    LANEC_OF_1_(X, int, iscntrl, int)                                                              \
    LANEC_OF_1_(X, int, isdigit, int)                                                              \
    LANEC_OF_1_(X, int, isgraph, int)                                                              \
    LANEC_OF_1_(X, int, islower, int)                                                              \
    LANEC_OF_1_(X, int, isprint, int)                                                              \
    LANEC_OF_1_(X, int, ispunct, int)                                                              \
    LANEC_OF_1_(X, int, isspace, int)                                                              \
    LANEC_OF_1_(X, int, isupper, int)                                                              \
    LANEC_OF_1_(X, int, isxdigit, int)                                                             \
    LANEC_OF_1_(X, int, tolower, int)                                                              \
    LANEC_OF_1_(X, int, toupper, int)

// These get their further arguments as an array, of eight bytes each.
#define LANEC_CUDA_FORMATTERS_(X)                                                                  \
    LANEC_OF_1_(X, int, printf, const char *)                                                      \
    LANEC_OF_2_(X, int, fprintf, FILE *, const char *)                                             \
    LANEC_OF_2_(X, int, sprintf, char *, const char *)                                             \
    LANEC_OF_3_(X, int, snprintf, char *, size_t, const char *)                                    \
    LANEC_OF_2_(X, int, asprintf, char **, const char *)                                           \
    LANEC_OF_1_(X, int, scanf, const char *)                                                       \
    LANEC_OF_2_(X, int, fscanf, FILE *, const char *)                                              \
    LANEC_OF_2_(X, int, sscanf, const char *, const char *)

#define LANEC_SPREAD_(...) __VA_ARGS__

#endif
