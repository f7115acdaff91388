// Nothing unwinds on a GPU, so a throw ends the run, whether or not a handler would match.
#include "libc/cxx/fatal.h"
#include "libc/cxx/type_info.h"

#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>

namespace {

std::terminate_handler handler;

void run_handler() {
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

int std::uncaught_exceptions() noexcept {
    return 0;
}

bool std::uncaught_exception() noexcept {
    return false;
}

#define THROWN " was thrown, and lanec catches nothing"

extern "C" {

// A std::bad_alloc needs a place when the heap has none. Its bytes are the same in every thread.
void *__cxa_allocate_exception(std::size_t size) noexcept {
    static void *last_resort;
    void *memory = std::malloc(size);
    if (!memory && size > sizeof last_resort)
        __lanec_cxx_fatal("an exception that there is no memory for" THROWN);
    return memory ? memory : &last_resort;
}

[[noreturn]] void __cxa_throw(void *object, std::type_info *type, void (*)(void *)) {
    run_handler();
    if (*type == typeid(int))
        __lanec_cxx_fatal("int" THROWN ": %d", *static_cast<int *>(object));
    if (*type == typeid(const char *))
        __lanec_cxx_fatal("a string" THROWN ": %s", *static_cast<const char **>(object));
    const auto *exception =
        static_cast<const std::exception *>(__lanec_base_of(object, *type, typeid(std::exception)));
    char name[96];
    __lanec_cxx_fatal("%s" THROWN "%s%s", spelled(*type, name), exception ? ": " : "",
                      exception ? exception->what() : "");
}

[[noreturn]] void __cxa_rethrow() {
    std::terminate();
}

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
