// The C locale's words for dates.
#include "libc/time/dates.h"

const char *__lanec_weekday_name(int weekday) {
    static const char names[][sizeof "Wednesday"] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                     "Thursday", "Friday", "Saturday"};
    return (unsigned)weekday < 7 ? names[weekday] : "?";
}

const char *__lanec_month_name(int month) {
    static const char names[][sizeof "September"] = {
        "January", "February", "March",     "April",   "May",      "June",
        "July",    "August",   "September", "October", "November", "December"};
    return (unsigned)month < 12 ? names[month] : "?";
}

const char *__lanec_composite_format(char conversion) {
    static const struct {
        char conversion;
        const char *format;
    } composites[] = {
        {'c', "%a %b %e %H:%M:%S %Y"},
        {'D', "%m/%d/%y"},
        {'F', "%Y-%m-%d"},
        {'r', "%I:%M:%S %p"},
        {'R', "%H:%M"},
        {'T', "%H:%M:%S"},
        {'x', "%m/%d/%y"},
        {'X', "%H:%M:%S"},
    };
    for (size_t i = 0; i < sizeof composites / sizeof *composites; i++)
        if (composites[i].conversion == conversion)
            return composites[i].format;
    return NULL;
}
