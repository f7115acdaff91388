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
template <> ostream &__put_character_sequence(ostream &, const char *, size_t);

// What the facets and the wide streams end with.
template <>
ostreambuf_iterator<char> __pad_and_output(ostreambuf_iterator<char>, const char *, const char *,
                                           const char *, ios_base &, char);
template <>
ostreambuf_iterator<wchar_t> __pad_and_output(ostreambuf_iterator<wchar_t>, const wchar_t *,
                                              const wchar_t *, const wchar_t *, ios_base &,
                                              wchar_t);

_LIBCPP_END_NAMESPACE_STD

#endif
