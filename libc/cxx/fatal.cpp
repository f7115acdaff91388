#include "libc/cxx/fatal.h"

#include <__verbose_abort>
#include <cstdio>
#include <cstring>

extern "C" {
#include "libc/internal/exit.h"

[[noreturn]] void __cxa_pure_virtual() {
    __lanec_fatal("a pure virtual function was called");
}

[[noreturn]] void __cxa_deleted_virtual() {
    __lanec_fatal("a deleted virtual function was called");
}
}

void __lanec_cxx_vfatal(const char *format, va_list arguments) {
    char message[384];
    std::vsnprintf(message, sizeof message, format, arguments);
    char *end = message + std::strlen(message);
    if (end > message && end[-1] == '\n')
        end[-1] = '\0';
    __lanec_fatal(message);
}

void __lanec_cxx_fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    __lanec_cxx_vfatal(format, arguments);
}

[[gnu::weak]] void std::__libcpp_verbose_abort(const char *format, ...) noexcept {
    va_list arguments;
    va_start(arguments, format);
    __lanec_cxx_vfatal(format, arguments);
}
