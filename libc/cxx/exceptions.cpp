// The standard exception classes, so far as libc++'s headers leave them out.
#include <any>
#include <cstring>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>

#define DESTRUCTOR(name) std::name::~name() noexcept = default
#define WHAT(name, text)                                                                           \
    const char *std::name::what() const noexcept {                                                 \
        return text;                                                                               \
    }
#define PLAIN(name)                                                                                \
    DESTRUCTOR(name);                                                                              \
    WHAT(name, "std::" #name)
#define CONSTRUCTED(name)                                                                          \
    std::name::name() noexcept = default;                                                          \
    PLAIN(name)

PLAIN(exception)
PLAIN(bad_exception)
PLAIN(bad_function_call)
PLAIN(bad_optional_access)
PLAIN(bad_weak_ptr)
CONSTRUCTED(bad_alloc)
CONSTRUCTED(bad_array_new_length)
CONSTRUCTED(bad_cast)
CONSTRUCTED(bad_typeid)
WHAT(bad_any_cast, "std::bad_any_cast")
WHAT(bad_expected_access<void>, "std::bad_expected_access")
WHAT(bad_variant_access, "std::bad_variant_access")

// Copies of an exception share its text, which follows their number.
static long *owners_of(const char *text) {
    return reinterpret_cast<long *>(const_cast<char *>(text)) - 1;
}

std::__libcpp_refstring::__libcpp_refstring(const char *text) {
    size_t size = strlen(text) + 1;
    long *owners = new (operator new(sizeof *owners + size)) long(1);
    __imp_ = static_cast<char *>(memcpy(owners + 1, text, size));
}

std::__libcpp_refstring::__libcpp_refstring(const __libcpp_refstring &other) noexcept
    : __imp_(other.__imp_) {
    __atomic_add_fetch(owners_of(__imp_), 1, __ATOMIC_RELAXED);
}

std::__libcpp_refstring &
std::__libcpp_refstring::operator=(const __libcpp_refstring &other) noexcept {
    __libcpp_refstring copy(other);
    swap(__imp_, copy.__imp_);
    return *this;
}

std::__libcpp_refstring::~__libcpp_refstring() {
    // Orders every owner's reads before the last one frees the text.
    if (__atomic_sub_fetch(owners_of(__imp_), 1, __ATOMIC_ACQ_REL) == 0)
        operator delete(owners_of(__imp_));
}

#define WITH_TEXT(name)                                                                            \
    std::name::name(const char *text) : __imp_(text) {}                                            \
    std::name::name(const string &text) : __imp_(text.c_str()) {}                                  \
    std::name::name(const name &) noexcept = default;                                              \
    std::name &std::name::operator=(const name &) noexcept = default;                              \
    DESTRUCTOR(name);                                                                              \
    WHAT(name, __imp_.c_str())

WITH_TEXT(logic_error)
WITH_TEXT(runtime_error)
DESTRUCTOR(domain_error);
DESTRUCTOR(invalid_argument);
DESTRUCTOR(length_error);
DESTRUCTOR(out_of_range);
DESTRUCTOR(overflow_error);
DESTRUCTOR(range_error);
DESTRUCTOR(underflow_error);

void std::__throw_runtime_error(const char *text) {
    throw runtime_error(text);
}

extern "C" {

[[noreturn]] void __cxa_bad_cast() {
    throw std::bad_cast();
}

[[noreturn]] void __cxa_bad_typeid() {
    throw std::bad_typeid();
}

[[noreturn]] void __cxa_throw_bad_array_new_length() {
    throw std::bad_array_new_length();
}
}
