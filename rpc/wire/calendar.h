// The Gregorian calendar, for the host's time zones and the device's <time.h>.
#ifndef RPC_WIRE_CALENDAR_H
#define RPC_WIRE_CALENDAR_H

#include <stdbool.h>
#include <stdint.h>

enum { SECONDS_PER_HOUR = 3600, SECONDS_PER_DAY = 86400, DAYS_PER_400_YEARS = 146097 };

// No struct tm reaches this far from 1970, and sums of such times do not overflow.
#define FARTHEST_TIME (INT64_C(1) << 57)

static inline int64_t floor_divide(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

static inline int floor_remainder(int64_t dividend, int divisor) {
    return (int)(dividend - floor_divide(dividend, divisor) * divisor);
}

static inline bool is_leap_year(int64_t year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

// Days are counted from 1 January 1970.
static inline int64_t first_day_of_year(int64_t year) {
    const int leap_days_before_1970 = 477;
    int64_t centuries = floor_divide(year - 1, 100);
    int64_t leap_days = floor_divide(year - 1, 4) - centuries + floor_divide(centuries, 4);
    return (year - 1970) * 365 + leap_days - leap_days_before_1970;
}

static inline int64_t year_of_day(int64_t day) {
    int64_t year = 1970 + floor_divide(day * 400, DAYS_PER_400_YEARS) + 1;
    while (first_day_of_year(year) > day)
        year--;
    return year;
}

// `month` runs from 0 to 12.
static inline int days_before_month(int month, bool is_leap) {
    static const short days[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    return days[month] + (is_leap && month > 1);
}

// 0 is Sunday.
static inline int weekday_of(int64_t day) {
    return floor_remainder(day + 4, 7);
}

#endif
