// The standard memory resources.
#include <__memory_resource/monotonic_buffer_resource.h>
#include <__memory_resource/synchronized_pool_resource.h>
#include <algorithm>
#include <bit>
#include <new>
#include <utility>

_LIBCPP_BEGIN_NAMESPACE_STD
namespace pmr {

namespace {

struct heap_resource : memory_resource {
    void *do_allocate(size_t size, size_t alignment) override {
        return __libcpp_allocate<char>(__element_count(size), alignment);
    }
    void do_deallocate(void *block, size_t size, size_t alignment) override {
        __libcpp_deallocate<char>(static_cast<char *>(block), __element_count(size), alignment);
    }
    bool do_is_equal(const memory_resource &other) const noexcept override {
        return this == &other;
    }
};

struct empty_resource : heap_resource {
    void *do_allocate(size_t, size_t) override {
        throw bad_alloc();
    }
    void do_deallocate(void *, size_t, size_t) override {}
};

[[clang::no_destroy]] constinit heap_resource heap;
[[clang::no_destroy]] constinit empty_resource nothing;
constinit memory_resource *chosen = &heap;

// Where a record of pointers can follow that many bytes.
size_t footer_offset(size_t size) {
    if (size > PTRDIFF_MAX)
        throw bad_alloc();
    return (size + alignof(void *) - 1) & -alignof(void *);
}

// Room is used from its end down.
void *take(const char *start, char *&end, size_t size, size_t alignment) {
    if (size > size_t(end - start))
        return nullptr;
    size += (reinterpret_cast<uintptr_t>(end) - size) % alignment;
    return size > size_t(end - start) ? nullptr : end -= size;
}

} // namespace

memory_resource::~memory_resource() = default;

memory_resource *new_delete_resource() noexcept {
    return &heap;
}

memory_resource *null_memory_resource() noexcept {
    return &nothing;
}

memory_resource *get_default_resource() noexcept {
    // Pairs with set_default_resource.
    return __atomic_load_n(&chosen, __ATOMIC_ACQUIRE);
}

memory_resource *set_default_resource(memory_resource *next) noexcept {
    // A thread that gets a resource sees it constructed.
    return __atomic_exchange_n(&chosen, next ? next : &heap, __ATOMIC_ACQ_REL);
}

void *monotonic_buffer_resource::do_allocate(size_t size, size_t alignment) {
    size = max<size_t>(size, 1);
    void *block =
        __chunks_ ? take(__chunks_->__start_, __chunks_->__cur_, size, alignment) : nullptr;
    if (block || (block = take(__initial_.__start_, __initial_.__cur_, size, alignment)))
        return block;
    size_t planned = __chunks_             ? 2 * __chunks_->__allocation_size()
                     : __initial_.__start_ ? 2 * size_t(__initial_.__end_ - __initial_.__start_)
                                           : __initial_.__size_;
    size_t room = footer_offset(max(size, planned));
    alignment = max(alignment, alignof(__chunk_footer));
    auto *start = static_cast<char *>(__res_->allocate(room + sizeof(__chunk_footer), alignment));
    __chunks_ = new (start + room) __chunk_footer{__chunks_, start, start + room, alignment};
    return take(start, __chunks_->__cur_, size, alignment);
}

// A pool resource lists all that it has from upstream: large blocks, and chunks of small ones.
using pools = unsynchronized_pool_resource;

struct pools::__adhoc_pool::__chunk_footer {
    __chunk_footer *next, **link;
    size_t size, alignment;
};

void *pools::__adhoc_pool::__do_allocate(memory_resource *upstream, size_t size, size_t alignment) {
    size = footer_offset(size);
    alignment = max(alignment, alignof(__chunk_footer));
    auto *block = static_cast<char *>(upstream->allocate(size + sizeof(__chunk_footer), alignment));
    auto *footer = new (block + size) __chunk_footer{__first_, &__first_, size, alignment};
    if (__first_)
        __first_->link = &footer->next;
    __first_ = footer;
    return block;
}

void pools::__adhoc_pool::__do_deallocate(memory_resource *upstream, void *block, size_t size,
                                          size_t) {
    auto *footer =
        reinterpret_cast<__chunk_footer *>(static_cast<char *>(block) + footer_offset(size));
    *footer->link = footer->next;
    if (footer->next)
        footer->next->link = footer->link;
    upstream->deallocate(block, footer->size + sizeof *footer, footer->alignment);
}

void pools::__adhoc_pool::__release_ptr(memory_resource *upstream) {
    while (__first_)
        __do_deallocate(upstream, reinterpret_cast<char *>(__first_) - __first_->size,
                        __first_->size, 0);
}

// Blocks of one power of two. A free one points to the next.
class pools::__fixed_pool {
  public:
    void *free;
    size_t last_chunk_blocks;

    void give(void *block) {
        *static_cast<void **>(block) = exchange(free, block);
    }
};

size_t pools::__pool_block_size(int index) const {
    return __smallest_block_size << index;
}

// Past the last pool for a block that is too large, or too strictly aligned, for any.
int pools::__pool_index(size_t size, size_t alignment) const {
    size = max({size, alignment, size_t(__smallest_block_size)});
    if (alignment > alignof(max_align_t) || size > __pool_block_size(__num_fixed_pools_ - 1))
        return __num_fixed_pools_;
    return countr_zero(bit_ceil(size)) - __log2_smallest_block_size;
}

pools::unsynchronized_pool_resource(const pool_options &wishes, memory_resource *upstream)
    : __res_(upstream), __fixed_pools_(nullptr) {
    const size_t largest_block = 1 << 16, most_blocks = 1 << 12;
    size_t size = wishes.largest_required_pool_block, count = wishes.max_blocks_per_chunk;
    size = size ? clamp(size, size_t(__smallest_block_size), largest_block) : largest_block;
    __num_fixed_pools_ = countr_zero(bit_ceil(size)) - __log2_smallest_block_size + 1;
    __options_max_blocks_per_chunk_ = uint32_t(count ? min(count, most_blocks) : most_blocks);
}

pool_options pools::options() const {
    return {__options_max_blocks_per_chunk_, __pool_block_size(__num_fixed_pools_ - 1)};
}

void pools::release() {
    __adhoc_pool_.__release_ptr(__res_);
    __fixed_pools_ = nullptr;
}

void *pools::do_allocate(size_t size, size_t alignment) {
    int index = __pool_index(size, alignment);
    if (index == __num_fixed_pools_)
        return __adhoc_pool_.__do_allocate(__res_, size, alignment);
    if (!__fixed_pools_) {
        auto count = size_t(__num_fixed_pools_);
        void *list = __adhoc_pool_.__do_allocate(__res_, count * sizeof(__fixed_pool), 1);
        __fixed_pools_ = new (list) __fixed_pool[count]();
    }
    __fixed_pool &pool = __fixed_pools_[index];
    if (!pool.free) {
        size = __pool_block_size(index);
        size_t count = max({size_t(1), __min_bytes_per_chunk / size, 2 * pool.last_chunk_blocks});
        count = min<size_t>(count, __options_max_blocks_per_chunk_);
        auto *chunk = static_cast<char *>(
            __adhoc_pool_.__do_allocate(__res_, count * size, alignof(max_align_t)));
        for (pool.last_chunk_blocks = count; count--;)
            pool.give(chunk + count * size);
    }
    return exchange(pool.free, *static_cast<void **>(pool.free));
}

void pools::do_deallocate(void *block, size_t size, size_t alignment) {
    int index = __pool_index(size, alignment);
    if (index == __num_fixed_pools_)
        __adhoc_pool_.__do_deallocate(__res_, block, size, alignment);
    else
        __fixed_pools_[index].give(block);
}

bool synchronized_pool_resource::do_is_equal(const memory_resource &other) const noexcept {
    return this == &other;
}

} // namespace pmr
_LIBCPP_END_NAMESPACE_STD
