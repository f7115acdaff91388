// The memory of thrown objects, and how long they live.
#include "libc/cxx/abi/exception.h"
#include "libc/internal/exit.h"
#include "libc/internal/link_step/instances.h"
#include <lanec/gpu.h>
#include <stdlib.h>

CALLS_THE_PROGRAM;
TIDIES_AFTER_EXCEPTIONS;

void *__cxa_allocate_exception(size_t size);
void __cxa_free_exception(void *object);
struct thrown *__cxa_init_primary_exception(void *object, const void *type,
                                            void (*destroy)(void *));

enum { RESERVED_PLACES = 32, PLACE_BYTES = 256 };

static _Alignas(struct thrown) char reserve[RESERVED_PLACES][PLACE_BYTES] ONE_FOR_THE_DEVICE(
    exception_reserve) __attribute__((loader_uninitialized));
static uint32_t taken_places ONE_FOR_THE_DEVICE(taken_places);

__attribute__((noinline)) static void *take_from_reserve(size_t size) {
    for (uint32_t place = 0; size <= PLACE_BYTES && place < RESERVED_PLACES; place++)
        // Pairs with the release below: the last object is done with the place.
        if (!(lanec_fetch_or_acquire32(&taken_places, 1u << place) >> place & 1))
            return reserve[place];
    __lanec_fatal("an exception was thrown, and there is no memory for it");
}

void *__lanec_exception_memory(size_t size) {
    void *memory = malloc(size);
    return memory ? memory : take_from_reserve(size);
}

void __lanec_free_exception_memory(void *memory) {
    uintptr_t offset = (uintptr_t)memory - (uintptr_t)reserve;
    if (offset >= sizeof reserve)
        free(memory);
    else
        // Pairs with take_from_reserve.
        lanec_fetch_and_release32(&taken_places, ~(1u << offset / PLACE_BYTES));
}

__attribute__((noinline)) void *__cxa_allocate_exception(size_t size) {
    struct thrown *thrown = __lanec_exception_memory(sizeof *thrown + size);
    return thrown + 1;
}

void __cxa_free_exception(void *object) {
    __lanec_free_exception_memory(thrown_of(object));
}

struct thrown *__cxa_init_primary_exception(void *object, const void *type,
                                            void (*destroy)(void *)) {
    *thrown_of(object) = (struct thrown){type, destroy, .is_shared = true};
    return thrown_of(object);
}

void __cxa_increment_exception_refcount(void *object) {
    if (!object || thrown_of(object)->is_immortal)
        return;
    if (!thrown_of(object)->is_shared)
        thrown_of(object)->is_shared = true;
    lanec_fetch_add32(&thrown_of(object)->owners, 1);
}

static bool is_last_owner(struct thrown *thrown) {
    if (!thrown->is_shared)
        return true;
    // Pairs with the acquire below: whoever destroys the object comes after our uses of it.
    lanec_release_fence(LANEC_DEVICE);
    if (lanec_fetch_add32(&thrown->owners, UINT32_MAX) != 1)
        return false;
    // Pairs with the release above.
    lanec_acquire_fence(LANEC_DEVICE);
    return true;
}

__attribute__((noinline)) void __cxa_decrement_exception_refcount(void *object) {
    if (!object || thrown_of(object)->is_immortal || !is_last_owner(thrown_of(object)))
        return;
    if (thrown_of(object)->destroy)
        thrown_of(object)->destroy(object);
    __cxa_free_exception(object);
}
