// The library has its own insertions, which need no facet and make one write each.
#ifndef _CXX___OSTREAM_BASIC_OSTREAM_H
#define _CXX___OSTREAM_BASIC_OSTREAM_H
#pragma GCC system_header

#include_next <__ostream/basic_ostream.h>

_LIBCPP_BEGIN_NAMESPACE_STD

template <> ostream &ostream::operator<<(bool);
template <> ostream &ostream::operator<<(short);
template <> ostream &ostream::operator<<(unsigned short);
template <> ostream &ostream::operator<<(int);
template <> ostream &ostream::operator<<(unsigned);
template <> ostream &ostream::operator<<(long);
template <> ostream &ostream::operator<<(unsigned long);
template <> ostream &ostream::operator<<(long long);
template <> ostream &ostream::operator<<(unsigned long long);
template <> ostream &ostream::operator<<(double);
template <> ostream &ostream::operator<<(long double);
template <> ostream &ostream::operator<<(const void *);
template <> ostream &ostream::put(char);
template <> ostream &ostream::write(const char *, streamsize);
template <> ostream &ostream::flush();

// libc++'s names for the rest vary with the compiler's flags, so the library has its own.
ostream &__lanec_insert(ostream &, const char *, size_t);
bool __lanec_pad(streambuf *, const char *, const char *, const char *, ios_base &, char);
bool __lanec_pad(wstreambuf *, const wchar_t *, const wchar_t *, const wchar_t *, ios_base &,
                 wchar_t);

template <>
inline ostream &__put_character_sequence(ostream &__stream, const char *__text, size_t __size) {
    return std::__lanec_insert(__stream, __text, __size);
}

// What the facets and the wide streams end with.
#define _LANEC_PAD(_Char)                                                                          \
    template <>                                                                                    \
    inline ostreambuf_iterator<_Char> __pad_and_output(                                            \
        ostreambuf_iterator<_Char> __to, const _Char *__text, const _Char *__split,                \
        const _Char *__end, ios_base &__stream, _Char __fill) {                                    \
        if (__to.__sbuf_ &&                                                                        \
            !std::__lanec_pad(__to.__sbuf_, __text, __split, __end, __stream, __fill))             \
            __to.__sbuf_ = nullptr;                                                                \
        return __to;                                                                               \
    }
_LANEC_PAD(char)
_LANEC_PAD(wchar_t)
#undef _LANEC_PAD

_LIBCPP_END_NAMESPACE_STD

#endif
