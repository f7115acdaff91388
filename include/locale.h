#ifndef _LOCALE_H
#define _LOCALE_H

#include <features.h>
#ifdef __LANEC_EXTENSIONS
#include <bits/locale_type.h>
#endif

#define __need_NULL
#include <stddef.h>

#define LC_CTYPE 0
#define LC_NUMERIC 1
#define LC_TIME 2
#define LC_COLLATE 3
#define LC_MONETARY 4
#define LC_MESSAGES 5
#define LC_ALL 6

__BEGIN_DECLS

struct lconv {
    char *decimal_point, *thousands_sep, *grouping;
    char *int_curr_symbol, *currency_symbol;
    char *mon_decimal_point, *mon_thousands_sep, *mon_grouping;
    char *positive_sign, *negative_sign;
    char int_frac_digits, frac_digits;
    char p_cs_precedes, p_sep_by_space, p_sign_posn;
    char n_cs_precedes, n_sep_by_space, n_sign_posn;
    char int_p_cs_precedes, int_p_sep_by_space, int_p_sign_posn;
    char int_n_cs_precedes, int_n_sep_by_space, int_n_sign_posn;
};

struct lconv *localeconv(void);
char *setlocale(int, const char *);

#ifdef __LANEC_EXTENSIONS
#define LC_CTYPE_MASK (1 << LC_CTYPE)
#define LC_NUMERIC_MASK (1 << LC_NUMERIC)
#define LC_TIME_MASK (1 << LC_TIME)
#define LC_COLLATE_MASK (1 << LC_COLLATE)
#define LC_MONETARY_MASK (1 << LC_MONETARY)
#define LC_MESSAGES_MASK (1 << LC_MESSAGES)
#define LC_ALL_MASK ((1 << LC_ALL) - 1)
#define LC_GLOBAL_LOCALE ((locale_t)(-1L))

locale_t newlocale(int, const char *, locale_t);
locale_t duplocale(locale_t);
void freelocale(locale_t);
locale_t uselocale(locale_t);
const char *getlocalename_l(int, locale_t);
#endif

__END_DECLS

#endif
