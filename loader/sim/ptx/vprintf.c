// CUDA's own printf, which writes to the host's stdout and returns how many arguments it took.
#include "loader/sim/ptx/floating.h"
#include "loader/sim/ptx/syscall.h"

enum { LONGEST_TEXT = 65536, WIDEST_FIELD = 65536, MOST_FLAGS = 8 };

struct arguments {
    struct ptx_warp *warp;
    unsigned lane;
    uint64_t next;
    unsigned taken;
};

static uint64_t take(struct arguments *arguments, unsigned size) {
    uint64_t address = ptx_align(arguments->next, size);
    arguments->next = address + size;
    arguments->taken++;
    return ptx_read_value(arguments->warp, arguments->lane, address, size);
}

static int parse_number(const char **at, struct arguments *arguments) {
    int64_t number = 0;
    if (**at == '*') {
        ++*at;
        number = (int32_t)take(arguments, 4);
    }
    for (; **at >= '0' && **at <= '9'; ++*at)
        number = number > WIDEST_FIELD || number < 0 ? number : number * 10 + (**at - '0');
    return number > WIDEST_FIELD    ? WIDEST_FIELD
           : number < -WIDEST_FIELD ? -WIDEST_FIELD
                                    : (int)number;
}

struct conversion {
    char flags[MOST_FLAGS + 1];
    int width, precision;
    unsigned size;
    char letter;
};

static struct conversion parse_conversion(const char **at, struct arguments *arguments) {
    struct conversion conversion = {.precision = -1, .size = 4};
    size_t flags = strspn(*at, "-+ #0");
    memcpy(conversion.flags, *at, flags < MOST_FLAGS ? flags : MOST_FLAGS);
    *at += flags;
    conversion.width = parse_number(at, arguments);
    if (**at == '.') {
        ++*at;
        conversion.precision = parse_number(at, arguments);
    }
    for (; **at == 'l' || **at == 'h'; ++*at)
        conversion.size = **at == 'l' ? 8 : 2;
    conversion.letter = **at;
    *at += **at != 0;
    return conversion;
}

// The host's format is built from checked parts only. Returns false for an unknown conversion.
static bool print_conversion(struct conversion conversion, struct arguments *arguments) {
    static char text[LONGEST_TEXT];
    char letter = conversion.letter, format[MOST_FLAGS + 8];
    bool is_integer = letter && strchr("diouxX", letter);
    snprintf(format, sizeof format, "%%%s*.*%s%c", conversion.flags, is_integer ? "ll" : "",
             letter);
    int width = conversion.width, precision = conversion.precision;
    if (is_integer) {
        unsigned unused = 64 - conversion.size * 8;
        uint64_t top = take(arguments, conversion.size == 8 ? 8 : 4) << unused;
        bool is_signed = letter == 'd' || letter == 'i';
        printf(format, width, precision,
               is_signed ? (long long)top >> unused : (long long)(top >> unused));
    } else if (letter && strchr("aAeEfFgG", letter)) {
        printf(format, width, precision, ptx_double(take(arguments, 8)));
    } else if (letter == 'c') {
        printf(format, width, -1, (int)take(arguments, 4));
    } else if (letter == 'p') {
        printf(format, width, -1, (void *)(uintptr_t)take(arguments, 8));
    } else if (letter == 's') {
        uint64_t address = take(arguments, 8);
        size_t room =
            precision >= 0 && precision < LONGEST_TEXT ? (size_t)precision + 1 : sizeof text;
        if (address)
            ptx_read_string(arguments->warp, arguments->lane, address, text, room);
        printf(format, width, precision, address ? text : "(null)");
    } else {
        return letter == '%' && putchar('%');
    }
    return true;
}

uint64_t ptx_vprintf(struct ptx_warp *warp, unsigned lane, const uint64_t *call_arguments) {
    static char format[LONGEST_TEXT];
    if (!call_arguments[0])
        return UINT64_MAX;
    ptx_read_string(warp, lane, call_arguments[0], format, sizeof format);
    struct arguments arguments = {.warp = warp, .lane = lane, .next = call_arguments[1]};
    for (const char *at = format; *at;) {
        const char *start = at++;
        if (*start != '%' || !print_conversion(parse_conversion(&at, &arguments), &arguments))
            fwrite(start, 1, (size_t)(at - start), stdout);
    }
    return arguments.taken;
}
