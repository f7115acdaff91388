// A flight is one thread's hold on a thrown object, from the throw to the end of its last handler.
// A rethrow goes on with the same flight, and std::rethrow_exception starts another.
#include "libc/cxx/abi/exception.h"
#include "libc/internal/exit.h"

TIDIES_AFTER_EXCEPTIONS;

// What clang's code takes for the exception's address is the flight's number.
void __cxa_throw(void *object, const void *type, void (*destroy)(void *));
void __cxa_rethrow(void);
void *__cxa_get_exception_ptr(void *number);
void *__cxa_begin_catch(void *number);
void __cxa_end_catch(void);
const void *__cxa_current_exception_type(void);

struct flight {
    void *object; // NULL for the end of a thread
    union {
        void *value;                      // for the handler that has been chosen
        const void *const *specification; // or else what it has broken
    };
    uintptr_t outer;           // the flight that was being handled before
    uint32_t handlers, throws; // that have begun and not ended; it is over when both are zero
};

// A thread's first flight needs no heap, which may be full. Any other's number is its address.
enum { FIRST_FLIGHT = THREAD_IS_ENDING + 1 };

static _Thread_local struct flight first;
static _Thread_local uintptr_t handled;
static _Thread_local unsigned uncaught;

static struct flight *flight_at(uintptr_t number) {
    return number == FIRST_FLIGHT ? &first : (struct flight *)number;
}

static bool is_over(const struct flight *flight) {
    return !flight->handlers && !flight->throws;
}

static uintptr_t take_off(void *object) {
    uintptr_t number =
        is_over(&first) ? FIRST_FLIGHT : (uintptr_t)__lanec_exception_memory(sizeof first);
    *flight_at(number) = (struct flight){object, {object}, .throws = 1};
    uncaught++;
    return number;
}

static void throw_object(void *object) {
    if (!__lanec_catches)
        __lanec_terminate(object);
    __lanec_throw_on(take_off(object));
}

// Copies of these would make the program's functions save more registers, also when nothing throws.
#pragma clang attribute push(__attribute__((noinline)), apply_to = function)

void __cxa_throw(void *object, const void *type, void (*destroy)(void *)) {
    *thrown_of(object) = (struct thrown){type, destroy, .owners = 1};
    throw_object(object);
}

void __cxa_rethrow_primary_exception(void *object) {
    if (!object)
        __lanec_terminate(NULL);
    __cxa_increment_exception_refcount(object);
    throw_object(object);
}

void __cxa_rethrow(void) {
    if (!__lanec_catches || !handled)
        __lanec_terminate(NULL);
    struct flight *flight = flight_at(handled);
    flight->throws++;
    uncaught += flight->object != NULL;
    __lanec_throw_on(flight->object ? handled : THREAD_IS_ENDING);
}

bool __lanec_is_caught_as(uintptr_t number, const void *type) {
    void *value = number == THREAD_IS_ENDING ? NULL : flight_at(number)->object;
    if (!value || !__lanec_can_catch(type, thrown_of(value)->type, &value))
        return false;
    flight_at(number)->value = value;
    return true;
}

bool __lanec_breaks_specification(uintptr_t number, const void *const *types) {
    void *object = number == THREAD_IS_ENDING ? NULL : flight_at(number)->object;
    if (!object || __lanec_is_among(types, thrown_of(object)->type, object))
        return false;
    flight_at(number)->specification = types;
    return true;
}

void *__cxa_get_exception_ptr(void *number) {
    return flight_at((uintptr_t)number)->value;
}

void *__cxa_begin_catch(void *landed) {
    uintptr_t number = (uintptr_t)landed == THREAD_IS_ENDING ? take_off(NULL) : (uintptr_t)landed;
    struct flight *flight = flight_at(number);
    if (flight->handlers++ == 0) {
        flight->outer = handled;
        handled = number;
    }
    flight->throws--;
    uncaught--;
    return flight->value;
}

void __cxa_end_catch(void) {
    uintptr_t number = handled;
    struct flight *flight = flight_at(number);
    if (--flight->handlers == 0)
        handled = flight->outer;
    if (!is_over(flight))
        return;
    void *object = flight->object;
    if (!object)
        __lanec_fatal("catch (...) has kept a thread from ending; it must throw again");
    if (number != FIRST_FLIGHT)
        __lanec_free_exception_memory((void *)number);
    __cxa_decrement_exception_refcount(object);
}

// The terminate handler counts as the exception's.
void __lanec_end_flight(uintptr_t number) {
    __cxa_begin_catch((void *)number);
    __lanec_terminate(flight_at(number)->object);
}

#pragma clang attribute pop

void *__lanec_handled_object(void) {
    return __lanec_catches && handled ? flight_at(handled)->object : NULL;
}

const void *const *__lanec_broken_specification(void) {
    return flight_at(handled)->specification;
}

void *__cxa_current_primary_exception(void) {
    void *object = __lanec_handled_object();
    __cxa_increment_exception_refcount(object);
    return object;
}

const void *__cxa_current_exception_type(void) {
    void *object = __lanec_handled_object();
    return object ? thrown_of(object)->type : NULL;
}

unsigned __cxa_uncaught_exceptions(void) {
    return __lanec_catches ? uncaught : 0;
}
