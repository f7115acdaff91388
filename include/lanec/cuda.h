// libc for kernels in CUDA C++ and HIP, in namespace lanec: the functions of
// <lanec/cuda_functions.h>, memcpy, memset, strerror, errno, stdin, stdout and stderr. Under clang,
// device code also finds them by their standard names. Under the CUDA runtime API, the host calls
// lanec::start and lanec::stop. Types and constants are those of the host's headers.
#ifndef LANEC_CUDA_H
#define LANEC_CUDA_H

#include <ctype.h>
#include <errno.h>
#include <lanec/application.h>
#include <lanec/cuda_functions.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef LANEC_IN_CUDA_OR_HIP_
#error "<lanec/cuda.h> is for CUDA and HIP sources; others have <lanec/application.h>"
#elif defined(__NVCC__) && !defined(__CUDACC_RDC__)
#error "<lanec/cuda.h> needs relocatable device code: give nvcc -rdc=true"
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): they are types and lists
#define LANEC_DECLARE_(result, name, parameters, arguments)                                        \
    LANEC_DEVICE_ result __lanec_cuda_##name parameters;
#define LANEC_DECLARE_FORMATTER_(result, name, parameters, arguments)                              \
    LANEC_DEVICE_ result __lanec_cuda_##name(LANEC_SPREAD_ parameters, unsigned long long *slots);

extern "C" {
LANEC_CUDA_FUNCTIONS_(LANEC_DECLARE_)
LANEC_CUDA_FORMATTERS_(LANEC_DECLARE_FORMATTER_)
LANEC_DEVICE_ char *__lanec_cuda_strerror(int number);
LANEC_DEVICE_ unsigned char *__lanec_cuda_errno(void);
LANEC_DEVICE_ FILE *__lanec_cuda_stream(int number);
LANEC_DEVICE_ int __lanec_cuda_flush(void);
// For host calls of your own, through <lanec/client.h>. libc defines it.
extern LANEC_DEVICE_ struct lanec_client lanec_client;
}

namespace lanec {

// What C's promotions make of a variadic argument. A class has no slot, and does not compile.
#define LANEC_SLOT_(type)                                                                          \
    LANEC_DEVICE_ inline unsigned long long slot_(type value) {                                    \
        return (unsigned long long)value;                                                          \
    }
LANEC_SLOT_(int)
LANEC_SLOT_(unsigned)
LANEC_SLOT_(long)
LANEC_SLOT_(unsigned long)
LANEC_SLOT_(long long)
LANEC_SLOT_(unsigned long long)
LANEC_SLOT_(const volatile void *)

LANEC_DEVICE_ inline unsigned long long slot_(double value) {
    union {
        double number;
        unsigned long long bits;
    } both = {value};
    return both.bits;
}

} // namespace lanec

// LANEC_RANK_ is defined where these are used.
#define LANEC_FORWARD_(result, name, parameters, arguments)                                        \
    LANEC_DEVICE_ inline result name parameters LANEC_RANK_ {                                      \
        return __lanec_cuda_##name arguments;                                                      \
    }
#define LANEC_FORWARD_FORMATTER_(result, name, parameters, arguments)                              \
    template <class... Values>                                                                     \
    LANEC_DEVICE_ inline result name(LANEC_SPREAD_ parameters, Values... values) LANEC_RANK_ {     \
        unsigned long long slots[] = {::lanec::slot_(values)..., 0};                               \
        return __lanec_cuda_##name(LANEC_SPREAD_ arguments, slots);                                \
    }                                                                                              \
    LANEC_DEVICE_ inline result name parameters LANEC_RANK_ {                                      \
        return __lanec_cuda_##name(LANEC_SPREAD_ arguments, nullptr);                              \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define LANEC_FORWARD_ALL_                                                                         \
    LANEC_CUDA_FUNCTIONS_(LANEC_FORWARD_)                                                          \
    LANEC_CUDA_FORMATTERS_(LANEC_FORWARD_FORMATTER_)                                               \
    LANEC_OF_1_(LANEC_FORWARD_, char *, strerror, int)

// errno is a macro, and must become a name for lanec:: to stand before it.
inline int &__lanec_errno() {
    return errno;
}
#undef errno
#define errno __lanec_errno()

#ifndef __NVCC__
// Of two overloads that fit equally, clang takes one with this mark: ours, before CUDA's or HIP's.
#define LANEC_RANK_ __attribute__((__enable_if__(true, "")))
inline namespace lanec_standard_ {

LANEC_FORWARD_ALL_

LANEC_DEVICE_ inline void *memcpy(void *to, const void *from, size_t size) LANEC_RANK_ {
    return __builtin_memcpy(to, from, size);
}

LANEC_DEVICE_ inline void *memset(void *to, int byte, size_t size) LANEC_RANK_ {
    return __builtin_memset(to, byte, size);
}

} // namespace lanec_standard_
#undef LANEC_RANK_

LANEC_DEVICE_ inline unsigned char &__lanec_errno() {
    return *__lanec_cuda_errno();
}

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
extern "C" LANEC_DEVICE_ FILE *stdin, *stdout, *stderr;
#endif

// <cstdio> and its kin may have come first, and taken only the host's.
#define LANEC_USING_(result, name, parameters, arguments) using lanec_standard_::name;
namespace std {
LANEC_CUDA_FUNCTIONS_(LANEC_USING_)
LANEC_CUDA_FORMATTERS_(LANEC_USING_)
using lanec_standard_::memcpy;
using lanec_standard_::memset;
using lanec_standard_::strerror;
} // namespace std
#endif

namespace lanec {

using ::FILE;
using ::memcpy;
using ::memset;

#define LANEC_RANK_
LANEC_FORWARD_ALL_

// It is one byte, which every error's number fits.
LANEC_DEVICE_ inline unsigned char &__lanec_errno() {
    return *__lanec_cuda_errno();
}

template <int number> struct standard_stream_ {
    LANEC_DEVICE_ operator FILE *() const {
        return __lanec_cuda_stream(number);
    }
};

static LANEC_DEVICE_ const standard_stream_<0> stdin __attribute__((__unused__)) = {};
static LANEC_DEVICE_ const standard_stream_<1> stdout __attribute__((__unused__)) = {};
static LANEC_DEVICE_ const standard_stream_<2> stderr __attribute__((__unused__)) = {};

} // namespace lanec

#ifdef __NVCC__
#include <lanec/cuda_runtime.h>
#endif

#endif
