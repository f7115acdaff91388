// An arithmetic instruction is one line: its name, the types of its result and of its sources
// `a`, `b` and `c`, and the expression that it computes. A source that it lacks is `none`.
#ifndef LOADER_SIM_AMDGPU_INSTRUCTIONS_DEFINE_H
#define LOADER_SIM_AMDGPU_INSTRUCTIONS_DEFINE_H

#include "loader/sim/amdgpu/operation.h"
#include "loader/sim/amdgpu/registers.h"

#define READ_SOURCES(A, B, C, lane)                                                                \
    __attribute__((unused)) const A a = read_##A(wave, &step->sources[0], lane);                   \
    __attribute__((unused)) const B b = read_##B(wave, &step->sources[1], lane);                   \
    __attribute__((unused)) const C c = read_##C(wave, &step->sources[2], lane)

#define TYPES(R, A, B, C) .result = TYPE_##R, .sources = {TYPE_##A, TYPE_##B, TYPE_##C}

#define VECTOR(name, R, A, B, C, value)                                                            \
    STEP(name) {                                                                                   \
        FOR_EACH_LANE_IN(lane, active_lanes(wave)) {                                               \
            READ_SOURCES(A, B, C, lane);                                                           \
            write_##R(wave, &step->result, lane, (R)(value));                                      \
        }                                                                                          \
    }                                                                                              \
    OPERATION(name, name, TYPES(R, A, B, C))

// Also writes a lane mask of `carry`, which may use the result `d`.
#define VECTOR_CARRY(name, R, A, B, C, value, carry)                                               \
    STEP(name) {                                                                                   \
        u64 carries = 0;                                                                           \
        FOR_EACH_LANE_IN(lane, active_lanes(wave)) {                                               \
            READ_SOURCES(A, B, C, lane);                                                           \
            const R d = (R)(value);                                                                \
            write_##R(wave, &step->result, lane, d);                                               \
            carries |= (u64)(carry) << lane;                                                       \
        }                                                                                          \
        write_mask(wave, step->carry_offset, carries);                                             \
    }                                                                                              \
    OPERATION(name, name, TYPES(R, A, B, C), .writes_carry = true)

static inline u32 low_bits(u32 count) {
    return (u32)((1ULL << count) - 1);
}

static inline i64 sign_extend(u64 value, u32 width) {
    return width ? (i64)(value << (64 - width)) >> (64 - width) : 0;
}

static inline i64 smaller(i64 a, i64 b) {
    return a < b ? a : b;
}

static inline i64 larger(i64 a, i64 b) {
    return a > b ? a : b;
}

// The searches below give -1 if there is no such bit.
static inline i32 trailing_zeros(u64 value) {
    return value ? __builtin_ctzll(value) : -1;
}

static inline i32 leading_zeros(u64 value, i32 width) {
    return value ? __builtin_clzll(value) - (64 - width) : -1;
}

static inline i32 leading_sign_bits(i64 value, i32 width) {
    return leading_zeros((u64)(value < 0 ? ~value : value), width);
}

#endif
