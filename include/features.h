#ifndef _FEATURES_H
#define _FEATURES_H

/* Names beyond ISO C are visible unless the program asks for ISO C alone (-std=c17, not gnu17). */
#if !defined(__STRICT_ANSI__) || defined(__cplusplus) || defined(_GNU_SOURCE) ||                   \
    defined(_DEFAULT_SOURCE) || defined(_BSD_SOURCE) || defined(_POSIX_SOURCE) ||                  \
    defined(_POSIX_C_SOURCE) || defined(_XOPEN_SOURCE)
#define __LANEC_EXTENSIONS 1
#endif

/* The names that each edition of the standard added. */
#if defined(__LANEC_EXTENSIONS) || __STDC_VERSION__ + 0 >= 199901L
#define __LANEC_C99 1
#endif
#if defined(__LANEC_EXTENSIONS) || __STDC_VERSION__ + 0 >= 201112L
#define __LANEC_C11 1
#endif
#if defined(__LANEC_EXTENSIONS) || __STDC_VERSION__ + 0 >= 202311L || defined(_ISOC23_SOURCE) ||   \
    defined(_ISOC2X_SOURCE)
#define __LANEC_C23 1
#endif

/* And those of C23 that a program must ask for, as they may clash with its own. */
#if __STDC_VERSION__ + 0 >= 202311L || defined(_GNU_SOURCE) || defined(_ISOC23_SOURCE) ||          \
    defined(_ISOC2X_SOURCE) || defined(__STDC_WANT_IEC_60559_BFP_EXT__)
#define __LANEC_ALL_C23 1
#endif

/* For a function to which C23 gave another meaning. */
#if __STDC_VERSION__ + 0 >= 202311L
#define __LANEC_IN_C23(name) __asm__("__lanec_c23_" #name)
#else
#define __LANEC_IN_C23(name)
#endif

#ifdef __cplusplus
#define __BEGIN_DECLS extern "C" {
#define __END_DECLS }
#else
#define __BEGIN_DECLS
#define __END_DECLS
#endif

#endif
