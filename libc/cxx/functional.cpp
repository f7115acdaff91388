// What the unordered containers and std::bind take from the library.
#include <functional>

_LIBCPP_BEGIN_NAMESPACE_STD

size_t __hash_memory(_LIBCPP_NOESCAPE const void *bytes, size_t size) noexcept {
    return __murmur2_or_cityhash<size_t>()(bytes, size);
}

static bool is_prime(size_t number) {
    for (size_t divisor = 2; divisor <= number / divisor; divisor += 1 + divisor % 2)
        if (number % divisor == 0)
            return false;
    return number > 1;
}

// A number of buckets, so zero stays zero.
size_t __next_prime(size_t least) {
    if (least >> 48)
        __throw_bad_alloc();
    while (least && !is_prime(least))
        least++;
    return least;
}

namespace placeholders {
#define PLACEHOLDER(number)                                                                        \
    const __ph<number> _##number {}
PLACEHOLDER(1);
PLACEHOLDER(2);
PLACEHOLDER(3);
PLACEHOLDER(4);
PLACEHOLDER(5);
PLACEHOLDER(6);
PLACEHOLDER(7);
PLACEHOLDER(8);
PLACEHOLDER(9);
PLACEHOLDER(10);
} // namespace placeholders

_LIBCPP_END_NAMESPACE_STD
