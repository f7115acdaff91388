// MPI's constants, as they travel. The values are the standard ABI's, which the device's <mpi.h>
// has too. The host's side finds its own library's by their names.
#ifndef RPC_WIRE_MPI_CONSTANTS_H
#define RPC_WIRE_MPI_CONSTANTS_H

// X(name, value, meaning)
#define SPECIAL_NUMBERS(X)                                                                         \
    X(ANY_SOURCE, -1, A_RANK)                                                                      \
    X(PROC_NULL, -3, A_RANK)                                                                       \
    X(ROOT, -4, A_RANK)                                                                            \
    X(UNDEFINED, -32766, A_RANK)                                                                   \
    X(IDENT, 201, A_COMPARISON)                                                                    \
    X(CONGRUENT, 202, A_COMPARISON)                                                                \
    X(SIMILAR, 203, A_COMPARISON)                                                                  \
    X(UNEQUAL, 204, A_COMPARISON)                                                                  \
    X(CART, 211, A_TOPOLOGY)                                                                       \
    X(COMM_TYPE_SHARED, 221, A_SPLIT)

// X(name, value)
#define OTHER_CONSTANTS(X)                                                                         \
    X(ANY_TAG, -2)                                                                                 \
    X(THREAD_SERIALIZED, 2048)                                                                     \
    X(THREAD_MULTIPLE, 4096)                                                                       \
    X(COMM_NULL, 0x100)                                                                            \
    X(COMM_WORLD, 0x101)                                                                           \
    X(COMM_SELF, 0x102)                                                                            \
    X(GROUP_NULL, 0x108)                                                                           \
    X(GROUP_EMPTY, 0x109)                                                                          \
    X(INFO_NULL, 0x130)                                                                            \
    X(INFO_ENV, 0x131)

// X(name, value, text)
#define ERROR_CLASSES(X)                                                                           \
    X(ERR_BUFFER, 1, "invalid buffer")                                                             \
    X(ERR_COUNT, 2, "invalid count")                                                               \
    X(ERR_TYPE, 3, "invalid datatype")                                                             \
    X(ERR_TAG, 4, "invalid tag")                                                                   \
    X(ERR_COMM, 5, "invalid communicator")                                                         \
    X(ERR_RANK, 6, "invalid rank")                                                                 \
    X(ERR_REQUEST, 7, "invalid request")                                                           \
    X(ERR_ROOT, 8, "invalid root")                                                                 \
    X(ERR_GROUP, 9, "invalid group")                                                               \
    X(ERR_OP, 10, "invalid operation")                                                             \
    X(ERR_TOPOLOGY, 11, "invalid topology")                                                        \
    X(ERR_DIMS, 12, "invalid dimensions")                                                          \
    X(ERR_ARG, 13, "invalid argument")                                                             \
    X(ERR_TRUNCATE, 15, "message truncated")                                                       \
    X(ERR_OTHER, 16, "error in the host's MPI")                                                    \
    X(ERR_INTERN, 17, "internal error")                                                            \
    X(ERR_PENDING, 18, "request pending")                                                          \
    X(ERR_IN_STATUS, 19, "error in a status")                                                      \
    X(ERR_INFO_KEY, 31, "invalid info key")                                                        \
    X(ERR_INFO_NOKEY, 32, "no such info key")                                                      \
    X(ERR_INFO_VALUE, 33, "invalid info value")                                                    \
    X(ERR_INFO, 34, "invalid info")                                                                \
    X(ERR_KEYVAL, 36, "invalid attribute key")                                                     \
    X(ERR_NO_MEM, 39, "out of memory")

// The kinds of element, as the standard groups them for reductions.
enum {
    FOR_NONE = 0,
    FOR_INTEGERS = 1,
    FOR_REALS = 2,
    FOR_COMPLEX = 4,
    FOR_TRUTHS = 8,
    FOR_BYTES = 16,
    FOR_PAIRS = 32,
};

// X(name, value, the elements that it takes)
#define OPERATIONS(X)                                                                              \
    X(SUM, 0x21, FOR_INTEGERS | FOR_REALS | FOR_COMPLEX)                                           \
    X(MIN, 0x22, FOR_INTEGERS | FOR_REALS)                                                         \
    X(MAX, 0x23, FOR_INTEGERS | FOR_REALS)                                                         \
    X(PROD, 0x24, FOR_INTEGERS | FOR_REALS | FOR_COMPLEX)                                          \
    X(BAND, 0x28, FOR_INTEGERS | FOR_BYTES)                                                        \
    X(BOR, 0x29, FOR_INTEGERS | FOR_BYTES)                                                         \
    X(BXOR, 0x2a, FOR_INTEGERS | FOR_BYTES)                                                        \
    X(LAND, 0x30, FOR_INTEGERS | FOR_TRUTHS | FOR_BYTES)                                           \
    X(LOR, 0x31, FOR_INTEGERS | FOR_TRUTHS | FOR_BYTES)                                            \
    X(LXOR, 0x32, FOR_INTEGERS | FOR_TRUTHS | FOR_BYTES)                                           \
    X(MINLOC, 0x38, FOR_PAIRS)                                                                     \
    X(MAXLOC, 0x39, FOR_PAIRS)

// X(name, value, its type in C, the host's datatype for that, its kind)
// On a GPU, char is signed and long double is double.
#define BASIC_TYPES(X)                                                                             \
    X(AINT, 0x201, int64_t, INT64_T, FOR_INTEGERS)                                                 \
    X(COUNT, 0x202, int64_t, INT64_T, FOR_INTEGERS)                                                \
    X(OFFSET, 0x203, int64_t, INT64_T, FOR_INTEGERS)                                               \
    X(PACKED, 0x207, uint8_t, UINT8_T, FOR_NONE)                                                   \
    X(SHORT, 0x208, int16_t, INT16_T, FOR_INTEGERS)                                                \
    X(INT, 0x209, int32_t, INT32_T, FOR_INTEGERS)                                                  \
    X(LONG, 0x20a, int64_t, INT64_T, FOR_INTEGERS)                                                 \
    X(LONG_LONG, 0x20b, int64_t, INT64_T, FOR_INTEGERS)                                            \
    X(UNSIGNED_SHORT, 0x20c, uint16_t, UINT16_T, FOR_INTEGERS)                                     \
    X(UNSIGNED, 0x20d, uint32_t, UINT32_T, FOR_INTEGERS)                                           \
    X(UNSIGNED_LONG, 0x20e, uint64_t, UINT64_T, FOR_INTEGERS)                                      \
    X(UNSIGNED_LONG_LONG, 0x20f, uint64_t, UINT64_T, FOR_INTEGERS)                                 \
    X(FLOAT, 0x210, float, FLOAT, FOR_REALS)                                                       \
    X(C_FLOAT_COMPLEX, 0x212, float _Complex, C_FLOAT_COMPLEX, FOR_COMPLEX)                        \
    X(CXX_FLOAT_COMPLEX, 0x213, float _Complex, C_FLOAT_COMPLEX, FOR_COMPLEX)                      \
    X(DOUBLE, 0x214, double, DOUBLE, FOR_REALS)                                                    \
    X(C_DOUBLE_COMPLEX, 0x216, double _Complex, C_DOUBLE_COMPLEX, FOR_COMPLEX)                     \
    X(CXX_DOUBLE_COMPLEX, 0x217, double _Complex, C_DOUBLE_COMPLEX, FOR_COMPLEX)                   \
    X(LOGICAL, 0x218, int32_t, INT32_T, FOR_TRUTHS)                                                \
    X(INTEGER, 0x219, int32_t, INT32_T, FOR_INTEGERS)                                              \
    X(REAL, 0x21a, float, FLOAT, FOR_REALS)                                                        \
    X(COMPLEX, 0x21b, float _Complex, C_FLOAT_COMPLEX, FOR_COMPLEX)                                \
    X(DOUBLE_PRECISION, 0x21c, double, DOUBLE, FOR_REALS)                                          \
    X(DOUBLE_COMPLEX, 0x21d, double _Complex, C_DOUBLE_COMPLEX, FOR_COMPLEX)                       \
    X(CHARACTER, 0x21e, int8_t, INT8_T, FOR_NONE)                                                  \
    X(LONG_DOUBLE, 0x220, double, DOUBLE, FOR_REALS)                                               \
    X(C_LONG_DOUBLE_COMPLEX, 0x224, double _Complex, C_DOUBLE_COMPLEX, FOR_COMPLEX)                \
    X(CXX_LONG_DOUBLE_COMPLEX, 0x225, double _Complex, C_DOUBLE_COMPLEX, FOR_COMPLEX)              \
    X(C_BOOL, 0x238, uint8_t, UINT8_T, FOR_TRUTHS)                                                 \
    X(CXX_BOOL, 0x239, uint8_t, UINT8_T, FOR_TRUTHS)                                               \
    X(WCHAR, 0x23c, int32_t, INT32_T, FOR_NONE)                                                    \
    X(INT8_T, 0x240, int8_t, INT8_T, FOR_INTEGERS)                                                 \
    X(UINT8_T, 0x241, uint8_t, UINT8_T, FOR_INTEGERS)                                              \
    X(CHAR, 0x243, int8_t, INT8_T, FOR_INTEGERS)                                                   \
    X(SIGNED_CHAR, 0x244, int8_t, INT8_T, FOR_INTEGERS)                                            \
    X(UNSIGNED_CHAR, 0x245, uint8_t, UINT8_T, FOR_INTEGERS)                                        \
    X(BYTE, 0x247, uint8_t, UINT8_T, FOR_BYTES)                                                    \
    X(INT16_T, 0x248, int16_t, INT16_T, FOR_INTEGERS)                                              \
    X(UINT16_T, 0x249, uint16_t, UINT16_T, FOR_INTEGERS)                                           \
    X(INT32_T, 0x250, int32_t, INT32_T, FOR_INTEGERS)                                              \
    X(UINT32_T, 0x251, uint32_t, UINT32_T, FOR_INTEGERS)                                           \
    X(INT64_T, 0x258, int64_t, INT64_T, FOR_INTEGERS)                                              \
    X(UINT64_T, 0x259, uint64_t, UINT64_T, FOR_INTEGERS)                                           \
    X(INTEGER4, 0x2d1, int32_t, INT32_T, FOR_INTEGERS)                                             \
    X(REAL4, 0x2d2, float, FLOAT, FOR_REALS)                                                       \
    X(INTEGER8, 0x2d9, int64_t, INT64_T, FOR_INTEGERS)                                             \
    X(REAL8, 0x2da, double, DOUBLE, FOR_REALS)

// A value and an int. X(name, value, the first's type in C, the host's datatype, the first's own)
#define PAIR_TYPES(X)                                                                              \
    X(FLOAT_INT, 0x228, float, FLOAT_INT, FLOAT)                                                   \
    X(DOUBLE_INT, 0x229, double, DOUBLE_INT, DOUBLE)                                               \
    X(LONG_INT, 0x22a, int64_t, LONG_INT, LONG)                                                    \
    X(2INT, 0x22b, int32_t, 2INT, INT)                                                             \
    X(SHORT_INT, 0x22c, int16_t, SHORT_INT, SHORT)                                                 \
    X(LONG_DOUBLE_INT, 0x22d, double, DOUBLE_INT, LONG_DOUBLE)

#define INDEX_OFFSET(type) (sizeof(type) < sizeof(int) ? sizeof(int) : sizeof(type))
#define PAIR_OF(type)                                                                              \
    struct {                                                                                       \
        type value;                                                                                \
        int index;                                                                                 \
    }

enum {
#define WIRE_NAME(name, value, ...) WIRE_##name = (value),
#define WIRE_CONSTANT(name, value) WIRE_##name = (value),
    SPECIAL_NUMBERS(WIRE_NAME) OTHER_CONSTANTS(WIRE_CONSTANT) ERROR_CLASSES(WIRE_NAME)
#undef WIRE_NAME
#undef WIRE_CONSTANT
};

#endif
