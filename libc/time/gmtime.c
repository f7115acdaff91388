#include "libc/time/dates.h"

struct tm *gmtime_r(const time_t *restrict time, struct tm *restrict date) {
    return __lanec_date_of(*time, 0, date);
}

struct tm *gmtime(const time_t *time) {
    static _Thread_local struct tm date;
    return __lanec_date_of(*time, 0, &date);
}

time_t timegm(struct tm *date) {
    time_t time = __lanec_seconds_of(date);
    return __lanec_date_of(time, 0, date) ? time : -1;
}
