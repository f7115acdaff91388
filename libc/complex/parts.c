#include "libc/complex/internal.h"

#define DEFINE_PARTS(Type, suffix)                                                                 \
    Type creal##suffix(complex Type z) {                                                           \
        return __real__ z;                                                                         \
    }                                                                                              \
    Type cimag##suffix(complex Type z) {                                                           \
        return __imag__ z;                                                                         \
    }                                                                                              \
    Type cabs##suffix(complex Type z) {                                                            \
        return hypot##suffix(__real__ z, __imag__ z);                                              \
    }                                                                                              \
    Type carg##suffix(complex Type z) {                                                            \
        return atan2##suffix(__imag__ z, __real__ z);                                              \
    }                                                                                              \
    complex Type conj##suffix(complex Type z) {                                                    \
        return __builtin_complex(__real__ z, -__imag__ z);                                         \
    }                                                                                              \
    complex Type cproj##suffix(complex Type z) {                                                   \
        if (!isinf(__real__ z) && !isinf(__imag__ z))                                              \
            return z;                                                                              \
        return __builtin_complex((Type)INFINITY, (Type)with_sign_of(0, (double)__imag__ z));       \
    }
DEFINE_PARTS(float, f)
DEFINE_PARTS(double, )
DEFINE_PARTS(long double, l)
