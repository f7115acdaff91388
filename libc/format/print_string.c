#include "libc/format/print.h"
#include "libc/string/length.h"
#include "libc/wchar/utf8.h"

static bool is_wide(const struct print_spec *spec) {
    return spec->size == 8;
}

// Encodes as many whole characters as fit in `limit` bytes, to the sink if there is one. Returns
// their size, or UTF8_INVALID.
__attribute__((noinline)) static size_t encode_wide(struct sink *sink, const wchar_t *text,
                                                    size_t limit) {
    size_t total = 0;
    for (; total < limit && *text; text++) {
        uint32_t bytes = 0;
        size_t size = __lanec_utf8_encode((char *)&bytes, (uint32_t)*text);
        if (size == UTF8_INVALID)
            return size;
        if (size > limit - total)
            break;
        if (sink)
            __lanec_sink_add(sink, bytes, (uint32_t)size);
        total += size;
    }
    return total;
}

bool __lanec_print_character(struct sink *sink, struct print_spec *spec, uint32_t character) {
    uint32_t bytes = (unsigned char)character;
    size_t size = is_wide(spec) ? __lanec_utf8_encode((char *)&bytes, character) : 1;
    if (size == UTF8_INVALID)
        return false;
    __lanec_print_word(sink, spec, bytes, (uint32_t)size);
    return true;
}

__attribute__((noinline)) bool __lanec_print_string(struct sink *sink, struct print_spec *spec,
                                                    const void *string) {
    size_t limit = spec->precision < 0 ? SIZE_MAX : (size_t)spec->precision;
    bool encodes = string && is_wide(spec);
    if (!string)
        string = limit < sizeof NULL_STRING - 1 ? "" : NULL_STRING;
    size_t size = encodes ? encode_wide(NULL, string, limit) : length_up_to(string, limit);
    if (size == UTF8_INVALID)
        return false;
    spec->flags &= ALIGN_LEFT;
    size_t spaces = __lanec_begin_field(sink, spec, 0, size);
    if (encodes)
        encode_wide(sink, string, size);
    else
        __lanec_sink_write(sink, string, size);
    __lanec_sink_repeat(sink, ' ', spaces);
    return true;
}
