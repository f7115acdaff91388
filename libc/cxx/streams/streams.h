// What the sources of this folder share. They are compiled without access control, as libc++'s
// classes would have them for friends.
#ifndef LIBC_CXX_STREAMS_STREAMS_H
#define LIBC_CXX_STREAMS_STREAMS_H

#include <ios>

extern "C" {
#include "libc/cxx/support/support.h"
}

_LIBCPP_BEGIN_NAMESPACE_STD

// It never changes, and holds only the facets that the program has put into it.
class locale::__imp {
  public:
    struct entry {
        const id *key;
        facet *value;
    };

    long owners;
    const char *name;
    size_t count;
    entry *entries;
};

// Nobody counts its owners.
extern const locale::__imp __classic_locale;

// Constant in a program that makes no locale, which then links no facet for numbers.
[[gnu::always_inline]] inline bool __has_own_facets(const ios_base &stream) {
    return __lanec_makes_locales && static_cast<const locale::__imp *>(stream.__loc_)->count;
}

// The FILE behind a standard stream's buffer; or null, for any other buffer.
FILE *__file_of(const streambuf *buffer) noexcept;

// libc++'s constructors are not constexpr. An object that must be there before any code runs, and
// cost nothing in a program that does not use it, is therefore defined as plain data. This gives
// what its first word points to, by the mangled name of its class.
#define DECLARE_VTABLE(variable, mangled) extern void *variable[3] asm("_ZTVNSt3__1" mangled "E")
#define VIRTUAL_FUNCTIONS(vtable) (&(vtable)[2])

_LIBCPP_END_NAMESPACE_STD

#endif
