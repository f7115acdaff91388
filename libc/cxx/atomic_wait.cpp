// Waiting for an atomic to change, and std::barrier. Nothing can wake a thread, so it polls.
#include <__atomic/atomic_sync_timed.h>
#include <barrier>

extern "C" uint32_t __lanec_wait_or_leave(uint32_t delay);

_LIBCPP_BEGIN_NAMESPACE_STD

using word = __cxx_contention_t;

// An atomic of another size is watched through a count of notices, which it shares with others.
static word *notices_of(const void *object) {
    static word counts[61];
    return &counts[reinterpret_cast<uintptr_t>(object) % (sizeof counts / sizeof *counts)];
}

// The caller loads the atomic again, in its own order, and looks at the clock.
static void poll(const word *watched, word old, bool has_deadline) {
    for (uint32_t delay = 0; __atomic_load_n(watched, __ATOMIC_RELAXED) == old;) {
        uint32_t longer = __lanec_wait_or_leave(delay);
        if (has_deadline && longer == delay)
            return;
        delay = longer;
    }
}

word __atomic_monitor_global(const void *object) noexcept {
    // Pairs with the notice: whoever sees its count sees the change that it tells of.
    return __atomic_load_n(notices_of(object), __ATOMIC_ACQUIRE);
}

void __atomic_notify_all_global_table(const void *object) noexcept {
    // Pairs with __atomic_monitor_global.
    __atomic_add_fetch(notices_of(object), 1, __ATOMIC_RELEASE);
}

void __atomic_notify_one_global_table(const void *object) noexcept {
    __atomic_notify_all_global_table(object);
}

void __atomic_wait_global_table(const void *object, word notices) noexcept {
    poll(notices_of(object), notices, false);
}

void __atomic_wait_global_table_with_timeout(const void *object, word notices, uint64_t) noexcept {
    poll(notices_of(object), notices, true);
}

template <> void __atomic_wait_native<sizeof(word)>(const void *object, const void *old) noexcept {
    poll(static_cast<const word *>(object), *static_cast<const word *>(old), false);
}

template <>
void __atomic_wait_native_with_timeout<sizeof(word)>(const void *object, const void *old,
                                                     uint64_t) noexcept {
    poll(static_cast<const word *>(object), *static_cast<const word *>(old), true);
}

template <> void __atomic_notify_one_native<sizeof(word)>(const void *) noexcept {}
template <> void __atomic_notify_all_native<sizeof(word)>(const void *) noexcept {}

class __barrier_algorithm_base {
  public:
    const ptrdiff_t *expected; // the last to arrive may change it
    atomic<ptrdiff_t> arrived;
};

__barrier_algorithm_base *__construct_barrier_algorithm_base(ptrdiff_t &expected) {
    return new __barrier_algorithm_base{&expected, 0};
}

bool __arrive_barrier_algorithm_base(_LIBCPP_NOESCAPE __barrier_algorithm_base *barrier,
                                     __barrier_phase_t) noexcept {
    ptrdiff_t expected = *barrier->expected;
    // The last to arrive sees what all the others wrote.
    if (barrier->arrived.fetch_add(1, memory_order_acq_rel) + 1 < expected)
        return false;
    barrier->arrived.store(0, memory_order_relaxed);
    return true;
}

void __destroy_barrier_algorithm_base(_LIBCPP_NOESCAPE __barrier_algorithm_base *barrier) noexcept {
    delete barrier;
}

_LIBCPP_END_NAMESPACE_STD
