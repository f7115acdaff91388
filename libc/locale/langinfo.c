#include "libc/time/dates.h"
#include <langinfo.h>

static const char *text_of(nl_item item) {
    static const char *const texts[DAY_1] = {
        [CODESET] = "UTF-8", [RADIXCHAR] = ".", [YESEXPR] = "^[yY]", [NOEXPR] = "^[nN]",
        [CRNCYSTR] = "-",    [AM_STR] = "AM",   [PM_STR] = "PM"};
    static const char abbreviations[][ABBREVIATED + 1] = {
        "Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Jan", "Feb", "Mar",
        "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    if (item < 0 || item > ABMON_12)
        return "";
    if (item >= ABDAY_1)
        return abbreviations[item - ABDAY_1];
    if (item >= DAY_1)
        return item >= MON_1 ? __lanec_month_name(item - MON_1)
                             : __lanec_weekday_name(item - DAY_1);
    if (item >= D_T_FMT && item <= T_FMT_AMPM)
        return __lanec_composite_format("cxXr"[item - D_T_FMT]);
    return texts[item] ? texts[item] : "";
}

char *nl_langinfo(nl_item item) {
    return (char *)text_of(item);
}
