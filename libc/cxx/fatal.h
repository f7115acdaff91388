// How C++'s part of the library ends a run.
#ifndef LIBC_CXX_FATAL_H
#define LIBC_CXX_FATAL_H

#include <cstdarg>

[[noreturn]] void __lanec_cxx_vfatal(const char *format, va_list arguments);
[[noreturn, gnu::format(printf, 1, 2)]] void __lanec_cxx_fatal(const char *format, ...);

#endif
