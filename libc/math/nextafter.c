#include "libc/math/internal.h"

// Numbers of one sign are ordered as their bits are, so a neighbour is one increment away.
#define DEFINE_NEIGHBOUR(Type, Bits, name)                                                         \
    static Type name(Type x, double target) {                                                      \
        if (isnan(x) || isnan(target))                                                             \
            return x + (Type)target;                                                               \
        if ((double)x == target)                                                                   \
            return (Type)target;                                                                   \
        union {                                                                                    \
            Type value;                                                                            \
            Bits bits;                                                                             \
        } next = {x == 0 ? (Type)with_sign_of(0, target) : x};                                     \
        if (x == 0 || ((double)x < target) == (x > 0))                                             \
            next.bits++;                                                                           \
        else                                                                                       \
            next.bits--;                                                                           \
        if (!isnormal(next.value))                                                                 \
            errno = ERANGE;                                                                        \
        return next.value;                                                                         \
    }
DEFINE_NEIGHBOUR(float, uint32_t, float_neighbour)
DEFINE_NEIGHBOUR(double, uint64_t, double_neighbour)

#define DEFINE_NEXT(Type, suffix, Stored)                                                          \
    Type nextafter##suffix(Type x, Type target) {                                                  \
        return (Type)Stored##_neighbour((Stored)x, (double)target);                                \
    }                                                                                              \
    Type nexttoward##suffix(Type x, long double target) {                                          \
        return (Type)Stored##_neighbour((Stored)x, (double)target);                                \
    }
DEFINE_NEXT(float, f, float)
DEFINE_NEXT(double, , double)
DEFINE_NEXT(long double, l, double)
