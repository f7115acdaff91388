// std::terminate, and the message of an exception that nothing catches.
#include "libc/cxx/fatal.h"
#include "libc/cxx/type_info.h"

#include <cstring>
#include <exception>

extern "C" {
#include "libc/cxx/abi/exception.h"
}

namespace {

std::terminate_handler handler;

void run_handler() noexcept {
    if (std::terminate_handler current = std::get_terminate())
        current();
}

// Spells a class or enumeration that is no template. Any other name stays as the compiler made it.
template <std::size_t size> const char *spelled(const std::type_info &type, char (&text)[size]) {
    const char *next = type.name();
    bool is_nested = *next == 'N';
    next += is_nested;
    std::size_t length = 0;
    while (*next && !(is_nested && std::strcmp(next, "E") == 0)) {
        const char *word = "std";
        std::size_t letters = 3;
        if (std::strncmp(next, "St", 2) == 0) {
            next += 2;
        } else {
            for (letters = 0; *next >= '0' && *next <= '9'; next++)
                letters = letters * 10 + std::size_t(*next - '0');
            word = next;
            next += letters;
        }
        if (!letters || length + letters + 2 > size)
            return type.name();
        if (std::strncmp(word, "__1", letters) == 0 || std::strncmp(word, "_GLOBAL__N", 10) == 0)
            continue;
        std::memcpy(text + length, word, letters);
        std::memcpy(text + length + letters, "::", 2);
        length += letters + 2;
    }
    text[length - 2] = '\0';
    return text;
}

#define THROWN " was thrown, and nothing caught it"

[[noreturn]] void report(void *object, const std::type_info &type) noexcept {
    if (type == typeid(int))
        __lanec_cxx_fatal("int" THROWN ": %d", *static_cast<int *>(object));
    if (type == typeid(const char *))
        __lanec_cxx_fatal("a string" THROWN ": %s", *static_cast<const char **>(object));
    const auto *exception =
        static_cast<const std::exception *>(__lanec_base_of(object, type, typeid(std::exception)));
    char name[96];
    __lanec_cxx_fatal("%s" THROWN "%s%s", spelled(type, name), exception ? ": " : "",
                      exception ? exception->what() : "");
}

} // namespace

std::terminate_handler std::set_terminate(terminate_handler next) noexcept {
    // A thread that gets a handler sees what came before it was set.
    return __atomic_exchange_n(&handler, next, __ATOMIC_ACQ_REL);
}

std::terminate_handler std::get_terminate() noexcept {
    // Pairs with set_terminate.
    return __atomic_load_n(&handler, __ATOMIC_ACQUIRE);
}

void std::terminate() noexcept {
    run_handler();
    __lanec_cxx_fatal("std::terminate was called");
}

void __lanec_terminate(void *object) {
    if (!object)
        std::terminate();
    run_handler();
    report(object, *static_cast<const std::type_info *>(thrown_of(object)->type));
}
