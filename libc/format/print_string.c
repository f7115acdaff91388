#include "libc/format/print.h"
#include "libc/string/length.h"
#include "libc/wchar/utf8.h"

static bool is_wide(const struct print_spec *spec) {
    return spec->size == 8;
}

// Encodes as many whole characters as fit in `limit` bytes.
static bool encode_wide(struct sink *sink, const wchar_t *text, size_t limit) {
    for (; limit > 0 && *text; text++) {
        char bytes[UTF8_MAX];
        size_t size = __lanec_utf8_encode(bytes, (uint32_t)*text);
        if (size == UTF8_INVALID)
            return false;
        if (size > limit)
            break;
        __lanec_sink_write(sink, bytes, size);
        limit -= size;
    }
    return true;
}

__attribute__((noinline)) static bool print_wide(struct sink *sink, struct print_spec *spec,
                                                 const wchar_t *text, size_t limit) {
    struct sink counter = {0};
    if (!encode_wide(&counter, text, limit))
        return false;
    spec->flags &= ALIGN_LEFT;
    size_t spaces = __lanec_begin_field(sink, spec, (struct prefix){0}, counter.count);
    encode_wide(sink, text, limit);
    __lanec_sink_repeat(sink, ' ', spaces);
    return true;
}

bool __lanec_print_character(struct sink *sink, struct print_spec *spec, uint32_t character) {
    char bytes[UTF8_MAX];
    bytes[0] = (char)character;
    size_t size = is_wide(spec) ? __lanec_utf8_encode(bytes, character) : 1;
    if (size == UTF8_INVALID)
        return false;
    __lanec_print_text(sink, spec, bytes, size);
    return true;
}

bool __lanec_print_string(struct sink *sink, struct print_spec *spec, const void *string) {
    size_t limit = spec->precision < 0 ? SIZE_MAX : (size_t)spec->precision;
    if (!string)
        string = limit < sizeof "(null)" - 1 ? "" : "(null)";
    else if (is_wide(spec))
        return print_wide(sink, spec, string, limit);
    if (spec->width == 0 && spec->precision < 0)
        __lanec_sink_write_until(sink, string, 0);
    else
        __lanec_print_text(sink, spec, string, length_up_to(string, limit));
    return true;
}
