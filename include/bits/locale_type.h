/* What <locale.h> shares with the headers whose functions take a locale. */
#ifndef _BITS_LOCALE_TYPE_H
#define _BITS_LOCALE_TYPE_H

typedef struct __lanec_locale *locale_t;

#endif
