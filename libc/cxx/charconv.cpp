// std::to_chars and std::from_chars for floating point.
#include <__charconv/from_chars_floating_point.h>
#include <__charconv/to_chars_floating_point.h>

extern "C" {
#include "libc/cxx/support/support.h"
}

_LIBCPP_BEGIN_NAMESPACE_STD

static to_chars_result ending(char *first, char *last, size_t size) {
    if (size > size_t(last - first))
        return {last, errc::value_too_large};
    return {first + size, errc()};
}

#define TO_CHARS(type)                                                                             \
    to_chars_result to_chars(char *first, char *last, type value) {                                \
        return to_chars(first, last, value, chars_format(SHORTER));                                \
    }                                                                                              \
    to_chars_result to_chars(char *first, char *last, type value, chars_format format) {           \
        return ending(first, last,                                                                 \
                      __lanec_spell_shortest(first, size_t(last - first), double(value),           \
                                             sizeof value == sizeof(double), notation(format)));   \
    }                                                                                              \
    to_chars_result to_chars(char *first, char *last, type value, chars_format format,             \
                             int precision) {                                                      \
        return ending(first, last,                                                                 \
                      __lanec_spell_rounded(first, size_t(last - first), double(value), precision, \
                                            notation(format)));                                    \
    }

TO_CHARS(float)
TO_CHARS(double)
TO_CHARS(long double)

template <class Float>
__from_chars_result<Float> __from_chars_floating_point(_LIBCPP_NOESCAPE const char *first,
                                                       _LIBCPP_NOESCAPE const char *last,
                                                       chars_format format) {
    parsed_float parsed = __lanec_parse_float(first, size_t(last - first),
                                              sizeof(Float) == sizeof(double), notation(format));
    Float value;
    __builtin_memcpy(&value, &parsed.bits, sizeof value);
    errc error = parsed.is_out_of_range ? errc::result_out_of_range : errc();
    return {value, ptrdiff_t(parsed.size), parsed.size ? error : errc::invalid_argument};
}

template __from_chars_result<float> __from_chars_floating_point(_LIBCPP_NOESCAPE const char *,
                                                                _LIBCPP_NOESCAPE const char *,
                                                                chars_format);
template __from_chars_result<double> __from_chars_floating_point(_LIBCPP_NOESCAPE const char *,
                                                                 _LIBCPP_NOESCAPE const char *,
                                                                 chars_format);

_LIBCPP_END_NAMESPACE_STD
