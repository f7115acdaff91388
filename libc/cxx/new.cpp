// A program may replace any of these, so each form that the standard defines by another calls it.
#include <cstdlib>
#include <new>
#include <type_traits>
#include <typeinfo>

extern "C" {
#include "libc/cxx/abi/exception.h"
}

const std::nothrow_t std::nothrow{};

// Its name tells the link step that no loop waits for it to change.
static std::new_handler __lanec_new_handler;

std::new_handler std::set_new_handler(new_handler next) noexcept {
    // A thread that gets a handler sees what came before it was set.
    return __atomic_exchange_n(&__lanec_new_handler, next, __ATOMIC_ACQ_REL);
}

std::new_handler std::get_new_handler() noexcept {
    // Pairs with set_new_handler.
    return __atomic_load_n(&__lanec_new_handler, __ATOMIC_ACQUIRE);
}

// The heap may be full for any number of threads at once, so all throw the same object.
void std::__throw_bad_alloc() {
    static struct {
        thrown header;
        alignas(bad_alloc) char object[sizeof(bad_alloc)];
    } one = {{&typeid(bad_alloc), nullptr, 0, false, true}, {}};
    __cxa_rethrow_primary_exception(new (one.object) bad_alloc);
    __builtin_unreachable();
}

template <class Allocate> static void *with_handler(Allocate allocate) {
    for (;;) {
        if (void *memory = allocate())
            return memory;
        std::new_handler make_room = std::get_new_handler();
        if (!make_room)
            return nullptr;
        make_room();
    }
}

static void *allocate(std::size_t size) {
    return with_handler([=] { return std::malloc(size ? size : 1); });
}

static void *allocate(std::size_t size, std::align_val_t alignment) {
    return with_handler(
        [=] { return std::aligned_alloc(std::size_t(alignment), size ? size : 1); });
}

static void *or_throw(void *memory) {
    if (!memory)
        std::__throw_bad_alloc();
    return memory;
}

extern "C" {

void *__lanec_new(std::size_t size) {
    return or_throw(allocate(size));
}

void *__lanec_new_aligned(std::size_t size, std::align_val_t alignment) {
    return or_throw(allocate(size, alignment));
}

void *__lanec_new_array(std::size_t size) {
    return operator new(size);
}

void *__lanec_new_aligned_array(std::size_t size, std::align_val_t alignment) {
    return operator new(size, alignment);
}
}

[[gnu::weak, gnu::alias("__lanec_new")]] void *operator new(std::size_t);
[[gnu::weak, gnu::alias("__lanec_new_aligned")]] void *operator new(std::size_t, std::align_val_t);
[[gnu::weak, gnu::alias("__lanec_new_array")]] void *operator new[](std::size_t);
[[gnu::weak, gnu::alias("__lanec_new_aligned_array")]] void *operator new[](std::size_t,
                                                                            std::align_val_t);

// A new handler may throw too.
template <class Allocate> static void *or_null(Allocate allocate) noexcept {
    try {
        return allocate();
    } catch (...) {
        return nullptr;
    }
}

// These call a throwing form only if it is the program's own, so that they seldom have anything to
// catch, and the program need not pay for that.
template <class Form> static bool is_replaced(Form *stock, std::type_identity_t<Form> *linked) {
    return linked != stock;
}

[[gnu::weak]] void *operator new(std::size_t size, const std::nothrow_t &) noexcept {
    return or_null([=] {
        return is_replaced(__lanec_new, operator new) ? operator new(size) : allocate(size);
    });
}

[[gnu::weak]] void *operator new(std::size_t size, std::align_val_t alignment,
                                 const std::nothrow_t &) noexcept {
    return or_null([=] {
        return is_replaced(__lanec_new_aligned, operator new) ? operator new(size, alignment)
                                                              : allocate(size, alignment);
    });
}

[[gnu::weak]] void *operator new[](std::size_t size, const std::nothrow_t &) noexcept {
    return or_null([=] {
        return is_replaced(__lanec_new_array, operator new[]) ? operator new[](size)
                                                              : operator new(size, std::nothrow);
    });
}

[[gnu::weak]] void *operator new[](std::size_t size, std::align_val_t alignment,
                                   const std::nothrow_t &) noexcept {
    return or_null([=] {
        return is_replaced(__lanec_new_aligned_array, operator new[])
                   ? operator new[](size, alignment)
                   : operator new(size, alignment, std::nothrow);
    });
}

[[gnu::weak]] void operator delete(void *memory) noexcept {
    std::free(memory);
}

[[gnu::weak]] void operator delete(void *memory, std::align_val_t) noexcept {
    std::free(memory);
}

[[gnu::weak]] void operator delete[](void *memory) noexcept {
    operator delete(memory);
}

[[gnu::weak]] void operator delete[](void *memory, std::align_val_t alignment) noexcept {
    operator delete(memory, alignment);
}

#define DELETE_WITH_MORE(name)                                                                     \
    [[gnu::weak]] void name(void *memory, std::size_t) noexcept {                                  \
        name(memory);                                                                              \
    }                                                                                              \
    [[gnu::weak]] void name(void *memory, const std::nothrow_t &) noexcept {                       \
        name(memory);                                                                              \
    }                                                                                              \
    [[gnu::weak]] void name(void *memory, std::size_t, std::align_val_t alignment) noexcept {      \
        name(memory, alignment);                                                                   \
    }                                                                                              \
    [[gnu::weak]] void name(void *memory, std::align_val_t alignment,                              \
                            const std::nothrow_t &) noexcept {                                     \
        name(memory, alignment);                                                                   \
    }

DELETE_WITH_MORE(operator delete)
DELETE_WITH_MORE(operator delete[])
