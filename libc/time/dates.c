#include "libc/time/dates.h"
#include <errno.h>

__attribute__((noinline)) int64_t __lanec_seconds_of(const struct tm *date) {
    int64_t year = (int64_t)date->tm_year + TM_YEAR_BASE + floor_divide(date->tm_mon, 12);
    int64_t day = first_day_of_year(year) + date->tm_mday - 1 +
                  days_before_month(floor_remainder(date->tm_mon, 12), is_leap_year(year));
    return ((day * 24 + date->tm_hour) * 60 + date->tm_min) * 60 + date->tm_sec;
}

static struct tm *overflow(void) {
    errno = EOVERFLOW;
    return NULL;
}

__attribute__((noinline)) struct tm *__lanec_date_of(time_t time, int offset, struct tm *date) {
    if (time > FARTHEST_TIME || time < -FARTHEST_TIME)
        return overflow();
    int64_t day = floor_divide(time + offset, SECONDS_PER_DAY), year = year_of_day(day);
    if ((int)(year - TM_YEAR_BASE) != year - TM_YEAR_BASE)
        return overflow();
    int second = floor_remainder(time + offset, SECONDS_PER_DAY);
    int day_in_year = (int)(day - first_day_of_year(year)), month = day_in_year / 31;
    bool is_leap = is_leap_year(year);
    month += day_in_year >= days_before_month(month + 1, is_leap);
    *date = (struct tm){
        .tm_sec = second % 60,
        .tm_min = second / 60 % 60,
        .tm_hour = second / SECONDS_PER_HOUR,
        .tm_mday = day_in_year - days_before_month(month, is_leap) + 1,
        .tm_mon = month,
        .tm_year = (int)(year - TM_YEAR_BASE),
        .tm_wday = weekday_of(day),
        .tm_yday = day_in_year,
        .tm_gmtoff = offset,
        .tm_zone = "GMT",
    };
    return date;
}
