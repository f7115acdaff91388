#include "libc/format/print.h"

__attribute__((noinline)) size_t __lanec_begin_field(struct sink *sink,
                                                     const struct print_spec *spec,
                                                     struct prefix prefix, size_t size) {
    size_t width = (size_t)spec->width, used = prefix.size + size;
    size_t padding = width > used ? width - used : 0;
    unsigned style = spec->flags & (ALIGN_LEFT | PAD_WITH_ZEROS);
    if (style == 0)
        __lanec_sink_repeat(sink, ' ', padding);
    __lanec_sink_write(sink, prefix.text, prefix.size);
    if (style == PAD_WITH_ZEROS)
        __lanec_sink_repeat(sink, '0', padding);
    return style & ALIGN_LEFT ? padding : 0;
}

__attribute__((noinline)) void __lanec_print_text(struct sink *sink, struct print_spec *spec,
                                                  const char *text, size_t size) {
    spec->flags &= ALIGN_LEFT;
    size_t spaces = spec->width ? __lanec_begin_field(sink, spec, (struct prefix){0}, size) : 0;
    __lanec_sink_write(sink, text, size);
    __lanec_sink_repeat(sink, ' ', spaces);
}
