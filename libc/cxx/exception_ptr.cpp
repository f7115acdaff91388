// What a program may ask about the exceptions of its thread, and keep of them.
#include <exception>

extern "C" {
#include "libc/cxx/abi/exception.h"
}

namespace std {

int uncaught_exceptions() noexcept {
    return int(__cxa_uncaught_exceptions());
}

bool uncaught_exception() noexcept {
    return uncaught_exceptions() > 0;
}

exception_ptr::exception_ptr(const exception_ptr &other) noexcept : __ptr_(other.__ptr_) {
    __cxa_increment_exception_refcount(__ptr_);
}

exception_ptr &exception_ptr::operator=(const exception_ptr &other) noexcept {
    exception_ptr copy(other);
    swap(*this, copy);
    return *this;
}

exception_ptr::~exception_ptr() noexcept {
    __cxa_decrement_exception_refcount(__ptr_);
}

exception_ptr exception_ptr::__from_native_exception_pointer(void *object) noexcept {
    exception_ptr pointer;
    __cxa_increment_exception_refcount(pointer.__ptr_ = object);
    return pointer;
}

exception_ptr current_exception() noexcept {
    exception_ptr pointer;
    pointer.__ptr_ = __cxa_current_primary_exception();
    return pointer;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the standard's signature
void rethrow_exception(exception_ptr pointer) {
    __cxa_rethrow_primary_exception(pointer.__ptr_);
    __builtin_unreachable();
}

nested_exception::nested_exception() noexcept : __ptr_(current_exception()) {}
nested_exception::~nested_exception() noexcept = default;

void nested_exception::rethrow_nested() const {
    rethrow_exception(__ptr_);
}

} // namespace std
