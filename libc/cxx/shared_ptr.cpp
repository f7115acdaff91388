// The block that shared and weak pointers own together. Each count is one less than its owners.
#include <memory>

_LIBCPP_BEGIN_NAMESPACE_STD

__shared_count::~__shared_count() = default;
__shared_weak_count::~__shared_weak_count() = default;

void __shared_weak_count::__release_weak() noexcept {
    if (__libcpp_atomic_refcount_decrement(__shared_weak_owners_) == -1)
        __on_zero_shared_weak();
}

__shared_weak_count *__shared_weak_count::lock() noexcept {
    long count = __atomic_load_n(&__shared_owners_, __ATOMIC_RELAXED);
    // Orders the new owner's use of the object after the owners that have left.
    while (count != -1 && !__atomic_compare_exchange_n(&__shared_owners_, &count, count + 1, false,
                                                       __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
    }
    return count == -1 ? nullptr : this;
}

const void *__shared_weak_count::__get_deleter(const type_info &) const noexcept {
    return nullptr;
}

_LIBCPP_END_NAMESPACE_STD
