// What happens when a function of C++14 or earlier throws what its `throw (...)` does not list.
#include <exception>
#include <typeinfo>

extern "C" {
#include "libc/cxx/abi/exception.h"

void *__cxa_begin_catch(void *flight) noexcept;
void __cxa_end_catch();
}

static std::unexpected_handler handler;

std::unexpected_handler std::set_unexpected(unexpected_handler next) noexcept {
    // A thread that gets a handler sees what came before it was set.
    return __atomic_exchange_n(&handler, next, __ATOMIC_ACQ_REL);
}

std::unexpected_handler std::get_unexpected() noexcept {
    // Pairs with set_unexpected.
    return __atomic_load_n(&handler, __ATOMIC_ACQUIRE);
}

void std::unexpected() {
    if (unexpected_handler current = get_unexpected())
        current();
    __lanec_terminate(__lanec_handled_object());
}

extern "C" [[noreturn]] void __cxa_call_unexpected(void *flight) {
    __cxa_begin_catch(flight);
    struct Handling {
        ~Handling() {
            __cxa_end_catch();
        }
    } handling;
    const void *const *allowed = __lanec_broken_specification();
    try {
        std::unexpected();
    } catch (...) {
        void *object = __lanec_handled_object();
        if (!object || __lanec_is_among(allowed, thrown_of(object)->type, object))
            throw;
        if (std::bad_exception other; __lanec_is_among(allowed, &typeid(other), &other))
            throw std::bad_exception();
        __lanec_terminate(object);
    }
}
