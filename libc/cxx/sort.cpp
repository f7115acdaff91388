// std::sort of plain numbers is left to the library.
#include <algorithm>

_LIBCPP_BEGIN_NAMESPACE_STD

// A comparator of another type leads to the headers' own sort, and not back here.
template <class Comparator, class Pointer> void __sort(Pointer first, Pointer last, Comparator) {
    std::sort(first, last, [](auto left, auto right) { return left < right; });
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a type
#define SORT(T) template void __sort<__less<T> &>(T *, T *, __less<T> &)
SORT(char);
SORT(wchar_t);
SORT(signed char);
SORT(unsigned char);
SORT(short);
SORT(unsigned short);
SORT(int);
SORT(unsigned);
SORT(long);
SORT(unsigned long);
SORT(long long);
SORT(unsigned long long);
SORT(float);
SORT(double);
SORT(long double);

_LIBCPP_END_NAMESPACE_STD
