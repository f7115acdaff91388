#ifndef LIBC_TIME_DATES_H
#define LIBC_TIME_DATES_H

#include "rpc/wire/calendar.h"
#include <time.h>

enum { TM_YEAR_BASE = 1900, ABBREVIATED = 3 };

// Seconds since 1970 of a date and time in no particular zone. Any field may be out of range.
int64_t __lanec_seconds_of(const struct tm *date);

// The date and time `offset` seconds ahead of UTC, with no daylight saving and the zone GMT.
// Returns NULL, with errno set and *date unchanged, if the year does not fit.
struct tm *__lanec_date_of(time_t time, int offset, struct tm *date);

// "?" for a number out of range.
const char *__lanec_weekday_name(int weekday);
const char *__lanec_month_name(int month);

// What a strftime conversion such as %T stands for, or NULL if it is not made of others.
const char *__lanec_composite_format(char conversion);

#endif
