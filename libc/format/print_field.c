#include "libc/format/print.h"

__attribute__((noinline)) size_t __lanec_begin_field(struct sink *sink,
                                                     const struct print_spec *spec, uint32_t prefix,
                                                     size_t size) {
    uint32_t prefix_size = prefix ? 4 - (uint32_t)__builtin_clz(prefix) / 8 : 0;
    size_t width = (size_t)spec->width, used = prefix_size + size;
    size_t padding = width > used ? width - used : 0;
    unsigned style = spec->flags & (ALIGN_LEFT | PAD_WITH_ZEROS);
    if (style == 0)
        __lanec_sink_repeat(sink, ' ', padding);
    if (prefix)
        __lanec_sink_add(sink, prefix, prefix_size);
    if (style == PAD_WITH_ZEROS)
        __lanec_sink_repeat(sink, '0', padding);
    return style & ALIGN_LEFT ? padding : 0;
}

__attribute__((noinline)) void __lanec_print_word(struct sink *sink, struct print_spec *spec,
                                                  uint64_t chars, uint32_t size) {
    spec->flags &= ALIGN_LEFT;
    size_t spaces = spec->width ? __lanec_begin_field(sink, spec, 0, size) : 0;
    __lanec_sink_add(sink, chars, size);
    __lanec_sink_repeat(sink, ' ', spaces);
}
