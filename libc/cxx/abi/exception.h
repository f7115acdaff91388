// A thrown object, and what the parts in C and in C++ ask of each other about one.
#ifndef LIBC_CXX_ABI_EXCEPTION_H
#define LIBC_CXX_ABI_EXCEPTION_H

#include "libc/internal/link_step/exceptions.h"
#include <stddef.h>

// It lies just before the object. A type is a std::type_info.
struct __attribute__((aligned(16))) thrown {
    const void *type;
    void (*destroy)(void *);
    uint32_t owners; // flights and exception_ptrs
    bool is_shared;  // an exception_ptr has had it, and so other threads may
    bool is_immortal;
};

static inline struct thrown *thrown_of(void *object) {
    return (struct thrown *)object - 1;
}

// thrown.c. The first takes from a small reserve if the heap is full, or else ends the run.
void *__lanec_exception_memory(size_t size);
void __lanec_free_exception_memory(void *memory);
void __cxa_increment_exception_refcount(void *object);
void __cxa_decrement_exception_refcount(void *object);

// flights.c
void *__cxa_current_primary_exception(void);
void __cxa_rethrow_primary_exception(void *object);
unsigned __cxa_uncaught_exceptions(void);
// Ends the run for a flight that no handler awaits.
OPTIONAL void __lanec_end_flight(uintptr_t flight);
// Of the exception that is being handled.
void *__lanec_handled_object(void);
const void *const *__lanec_broken_specification(void);

// ../catch.cpp. The value starts as the object's address, and becomes what the handler is given.
bool __lanec_can_catch(const void *handlers_type, const void *thrown_type, void **value);
bool __lanec_is_among(const void *const *types, const void *thrown_type, void *object);

// ../terminate.cpp. The object may be NULL.
__attribute__((noreturn)) void __lanec_terminate(void *object);

#endif
