#ifndef _CTYPE_H
#define _CTYPE_H

#include <features.h>

__BEGIN_DECLS

int isalnum(int);
int isalpha(int);
int iscntrl(int);
int isdigit(int);
int isgraph(int);
int islower(int);
int isprint(int);
int ispunct(int);
int isspace(int);
int isupper(int);
int isxdigit(int);
int tolower(int);
int toupper(int);

#ifdef __LANEC_C99
int isblank(int);
#endif

#ifdef __LANEC_EXTENSIONS
int isascii(int);
int toascii(int);
#endif

__END_DECLS

#endif
