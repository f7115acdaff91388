// What libc++'s facets ask of a C library. All of lanec's locales write numbers alike.
#ifndef _CXX___LOCALE_DIR_LOCALE_BASE_API_H
#define _CXX___LOCALE_DIR_LOCALE_BASE_API_H
#pragma GCC system_header

#include <__config>
#include <clocale>
#include <cstdio>

#define _LIBCPP_COLLATE_MASK (1 << LC_COLLATE)
#define _LIBCPP_CTYPE_MASK (1 << LC_CTYPE)
#define _LIBCPP_MONETARY_MASK (1 << LC_MONETARY)
#define _LIBCPP_NUMERIC_MASK (1 << LC_NUMERIC)
#define _LIBCPP_TIME_MASK (1 << LC_TIME)
#define _LIBCPP_MESSAGES_MASK (1 << LC_MESSAGES)

_LIBCPP_BEGIN_NAMESPACE_STD
namespace __locale {

typedef const void *__locale_t;

template <class... _Args>
int __snprintf(char *__text, size_t __size, __locale_t, const char *__format, _Args... __args) {
    return ::snprintf(__text, __size, __format, __args...);
}

template <class... _Args>
int __asprintf(char **__text, __locale_t, const char *__format, _Args... __args) {
    return ::asprintf(__text, __format, __args...);
}

} // namespace __locale
_LIBCPP_END_NAMESPACE_STD

#include <__locale_dir/support/no_locale/strtonum.h>

#endif
