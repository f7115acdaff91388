// With POSIX's flags (0 +), GNU's (_ - ^ #) and field widths.
#include "libc/format/array_sink.h"
#include "libc/format/digits.h"
#include "libc/format/specification.h"
#include "libc/string/length.h"
#include "libc/time/dates.h"
#include <string.h>

struct style {
    char padding; // '_' for spaces, '0', '+' for zeros and a long year's sign, '-' for none, or 0
                  // for the conversion's own
    bool upper_case, other_case;
    size_t width;
};

struct number {
    int64_t value;
    unsigned char width; // 0 if the conversion is not a number
    bool pads_with_spaces;
};

// Weeks begin on Monday, and belong to the year that has their Thursday.
struct iso_week {
    int64_t year;
    int week;
};

static int64_t year_of(const struct tm *date) {
    return (int64_t)date->tm_year + TM_YEAR_BASE;
}

static int days_since_monday(const struct tm *date) {
    return floor_remainder((int64_t)date->tm_wday - 1, 7);
}

__attribute__((noinline)) static struct iso_week iso_week_of(const struct tm *date) {
    int64_t year = year_of(date), thursday = (int64_t)date->tm_yday - days_since_monday(date) + 3;
    if (thursday < 0)
        thursday += days_before_month(12, is_leap_year(--year));
    else if (thursday >= days_before_month(12, is_leap_year(year)))
        thursday -= days_before_month(12, is_leap_year(year++));
    return (struct iso_week){year, (int)(thursday / 7 + 1)};
}

__attribute__((noinline)) static time_t epoch_seconds(struct tm date) {
    return mktime(&date);
}

static struct number time_number(char conversion, const struct tm *date) {
    int twelve_hour = date->tm_hour % 12 ? date->tm_hour % 12 : 12;
    switch (conversion) {
    case 'H':
    case 'k':
        return (struct number){date->tm_hour, 2, conversion == 'k'};
    case 'I':
    case 'l':
        return (struct number){twelve_hour, 2, conversion == 'l'};
    case 'M':
        return (struct number){date->tm_min, 2, false};
    case 'S':
        return (struct number){date->tm_sec, 2, false};
    case 's':
        return (struct number){epoch_seconds(*date), 1, true};
    default:
        return (struct number){0};
    }
}

static struct number week_number(char conversion, const struct tm *date) {
    int64_t day_in_year = date->tm_yday;
    switch (conversion) {
    case 'u':
        return (struct number){days_since_monday(date) + 1, 1, false};
    case 'w':
        return (struct number){date->tm_wday, 1, false};
    case 'U':
        return (struct number){(day_in_year + 7 - date->tm_wday) / 7, 2, false};
    case 'W':
        return (struct number){(day_in_year + 7 - days_since_monday(date)) / 7, 2, false};
    case 'V':
        return (struct number){iso_week_of(date).week, 2, false};
    case 'G':
        return (struct number){iso_week_of(date).year, 1, false};
    case 'g':
        return (struct number){floor_remainder(iso_week_of(date).year, 100), 2, false};
    default:
        return time_number(conversion, date);
    }
}

static struct number date_number(char conversion, const struct tm *date) {
    switch (conversion) {
    case 'Y':
        return (struct number){year_of(date), 1, false};
    case 'C':
        return (struct number){floor_divide(year_of(date), 100), 2, false};
    case 'y':
        return (struct number){floor_remainder(year_of(date), 100), 2, false};
    case 'm':
        return (struct number){(int64_t)date->tm_mon + 1, 2, false};
    case 'd':
    case 'e':
        return (struct number){date->tm_mday, 2, conversion == 'e'};
    case 'j':
        return (struct number){(int64_t)date->tm_yday + 1, 3, false};
    default:
        return week_number(conversion, date);
    }
}

// NULL if the conversion is not a word.
static const char *word_for(char conversion, const struct tm *date) {
    switch (conversion) {
    case 'a':
    case 'A':
        return __lanec_weekday_name(date->tm_wday);
    case 'b':
    case 'h':
    case 'B':
        return __lanec_month_name(date->tm_mon);
    case 'p':
        return date->tm_hour < 12 ? "AM" : "PM";
    case 'P':
        return date->tm_hour < 12 ? "am" : "pm";
    case 'Z':
        return date->tm_zone && date->tm_isdst >= 0 ? date->tm_zone : "";
    case 'n':
        return "\n";
    case 't':
        return "\t";
    default:
        return conversion == '%' ? "%" : NULL;
    }
}

static bool pads_with_zeros(struct style style) {
    return style.padding == '0' || style.padding == '+';
}

static void pad(struct sink *sink, bool with_zeros, size_t width, size_t size) {
    __lanec_sink_repeat(sink, with_zeros ? '0' : ' ', width > size ? width - size : 0);
}

// `sign` is '\0' for none.
__attribute__((noinline)) static void print_number(struct sink *sink, struct style style,
                                                   struct number number, char sign) {
    char buffer[20], *end = buffer + sizeof buffer;
    char *first = decimal_digits(end, magnitude_of(number.value));
    size_t sign_size = sign != '\0', size = sign_size + (size_t)(end - first);
    size_t width = style.padding == '-' || style.width > number.width ? style.width : number.width;
    bool with_zeros = style.padding ? pads_with_zeros(style) : !number.pads_with_spaces;
    pad(sink, false, with_zeros ? 0 : width, size);
    __lanec_sink_write(sink, &sign, sign_size);
    pad(sink, true, with_zeros ? width : 0, size);
    __lanec_sink_write(sink, first, (size_t)(end - first));
}

static void print_offset(struct sink *sink, struct style style, int offset) {
    int64_t minutes = (int64_t)magnitude_of(offset) / 60;
    struct number number = {minutes / 60 * 100 + minutes % 60, sizeof "+hhmm" - 1, false};
    print_number(sink, style, number, offset < 0 ? '-' : '+');
}

static void print_word(struct sink *sink, struct style style, char conversion, const char *word) {
    size_t size = length_up_to(word, strchr("abh", conversion) ? ABBREVIATED : SIZE_MAX);
    bool lower = conversion == 'P' || (style.other_case && strchr("pZ", conversion));
    bool upper = style.upper_case || style.other_case;
    pad(sink, pads_with_zeros(style), style.width, size);
    for (size_t i = 0; i < size; i++) {
        int c = lower ? ascii_lower(word[i]) : upper ? ascii_upper(word[i]) : word[i];
        __lanec_sink_add(sink, (unsigned char)c, 1);
    }
}

static char sign_of(struct style style, char conversion, int64_t value) {
    if (value < 0)
        return '-';
    bool is_long =
        conversion == 'C' ? value > 99 || style.width > 2 : value > 9999 || style.width > 4;
    return style.padding == '+' && strchr("CGY", conversion) && is_long ? '+' : '\0';
}

// False if there is no such conversion.
__attribute__((noinline)) static bool print_simple(struct sink *sink, struct style style,
                                                   char conversion, const struct tm *date) {
    struct number number = date_number(conversion, date);
    const char *word = word_for(conversion, date);
    if (number.width)
        print_number(sink, style, number, sign_of(style, conversion, number.value));
    else if (word)
        print_word(sink, style, conversion, word);
    else if (conversion == 'z' && date->tm_isdst >= 0)
        print_offset(sink, style, (int)date->tm_gmtoff);
    return number.width || word || conversion == 'z';
}

static void print_parts(struct sink *sink, struct style style, const char *parts,
                        const struct tm *date) {
    for (; *parts; parts++)
        if (*parts == '%')
            print_simple(sink, (struct style){.upper_case = style.upper_case}, *++parts, date);
        else
            __lanec_sink_write(sink, parts, 1);
}

static bool print_conversion(struct sink *sink, struct style style, char conversion,
                             const struct tm *date) {
    const char *parts = __lanec_composite_format(conversion);
    if (!parts)
        return print_simple(sink, style, conversion, date);
    if (conversion == 'F' && (pads_with_zeros(style) || (!style.padding && !style.width))) {
        // The flag and the width are the year's.
        const size_t rest = sizeof "-mm-dd" - 1;
        struct style year = {style.padding ? style.padding : '+', .width = !style.width ? 4
                                                                           : style.width > rest
                                                                               ? style.width - rest
                                                                               : 0};
        print_simple(sink, year, 'Y', date);
        parts += sizeof "%Y" - 1;
    } else if (style.width) {
        struct sink counter;
        sink_begin(&counter, NULL);
        print_parts(&counter, style, parts, date);
        pad(sink, pads_with_zeros(style), style.width, sink_count(&counter));
    }
    print_parts(sink, style, parts, date);
    return true;
}

// `format` is just past the %. Returns where the conversion's letter is.
static const char *parse_style(const char *format, struct style *style) {
    for (; *format && strchr("_-0+^#", *format); format++) {
        if (*format == '^')
            style->upper_case = true;
        else if (*format == '#')
            style->other_case = true;
        else
            style->padding = *format;
    }
    style->width = parse_number(&format);
    return format + (*format == 'E' || *format == 'O');
}

size_t strftime(char *restrict buffer, size_t size, const char *restrict format,
                const struct tm *restrict date) {
    if (size == 0)
        return 0;
    struct array_sink array;
    array_sink_begin(&array, buffer, size - 1 < INT_MAX ? size - 1 : INT_MAX);
    for (; *format; format++) {
        struct style style = {0};
        const char *letter = *format == '%' ? parse_style(format + 1, &style) : NULL;
        if (letter && print_conversion(&array.sink, style, *letter, date))
            format = letter;
        else
            __lanec_sink_add(&array.sink, (unsigned char)*format, 1);
    }
    char *end = array_sink_finish(&array);
    *end = '\0';
    size_t length = (size_t)(end - buffer);
    return length == sink_count(&array.sink) ? length : 0;
}
