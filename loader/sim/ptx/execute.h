// What operations' code is written with.
#ifndef LOADER_SIM_PTX_EXECUTE_H
#define LOADER_SIM_PTX_EXECUTE_H

#include "loader/sim/ptx/warp.h"

#define PTX_INLINE static inline __attribute__((always_inline))

PTX_INLINE uint64_t ptx_read(const struct ptx_op *op, const uint64_t *registers, unsigned operand) {
    return registers[op->cell[operand]] + op->constant[operand];
}

PTX_INLINE uint64_t ptx_unsigned(const struct ptx_op *op, uint64_t value) {
    return value << op->unused_bits >> op->unused_bits;
}

PTX_INLINE int64_t ptx_signed(const struct ptx_op *op, uint64_t value) {
    return (int64_t)(value << op->unused_bits) >> op->unused_bits;
}

// Widens a value of the given type to 64 bits.
PTX_INLINE uint64_t ptx_extend(uint64_t value, struct ptx_type type) {
    unsigned unused = 64U - type.bits;
    value <<= unused;
    return type.kind == PTX_SIGNED ? (uint64_t)((int64_t)value >> unused) : value >> unused;
}

// Counts the instructions run up to, and not with, this operation.
PTX_INLINE void ptx_count_until(struct ptx_warp *warp, const struct ptx_op *op) {
    warp->budget -= op->ordinal - warp->entered;
}

// Leaves the running group standing before the operation. The handler must then return.
PTX_INLINE void ptx_stop_before(struct ptx_warp *warp, const struct ptx_op *op) {
    ptx_count_until(warp, op);
    warp->running.op = op;
    warp->running.rank = op->rank;
}

// Moves the running group along an edge. Returns whether it may run on.
PTX_INLINE bool ptx_travel(struct ptx_warp *warp, const struct ptx_op *from,
                           const struct ptx_op *to, uint32_t rank) {
    ptx_count_until(warp, from + 1);
    warp->entered = to->ordinal;
    if (__builtin_expect(warp->budget > 0 && warp->frame_key + rank < warp->meeting_key, true))
        return true;
    warp->running.op = to;
    warp->running.rank = rank;
    return false;
}

#define PTX_HANDLER(name)                                                                          \
    static void name(const struct ptx_op *op, uint64_t *registers, struct ptx_warp *warp)

// A handler goes on by "PTX_TAIL return PTX_RUN(next, lane_mode)".
#define PTX_TAIL __attribute__((musttail))
#define PTX_RUN(next, lane_mode) (next)->code.for_lanes[lane_mode](next, registers, warp)

// With one lane `registers` are that lane's; with many they are lane 0's.
#define PTX_CODE(name, one, many) const struct ptx_code name = {{one, many}}

// Defines the code of an operation that lanes carry out one by one, by calling
// step(op, registers, warp, lane). The linkage is `static` or nothing.
#define PTX_EACH_LANE(linkage, name, step)                                                         \
    PTX_HANDLER(name##_in_one_lane) {                                                              \
        step(op, registers, warp, warp->only_lane);                                                \
        PTX_TAIL return PTX_RUN(op + 1, PTX_ONE_LANE);                                             \
    }                                                                                              \
    PTX_HANDLER(name##_in_many_lanes) {                                                            \
        PTX_FOR_EACH_LANE(lane, warp->running.lanes)                                               \
        step(op, registers + lane, warp, lane);                                                    \
        PTX_TAIL return PTX_RUN(op + 1, PTX_MANY_LANES);                                           \
    }                                                                                              \
    linkage PTX_CODE(name, name##_in_one_lane, name##_in_many_lanes)

typedef uint64_t ptx_formula(const struct ptx_op *op, uint64_t a, uint64_t b, uint64_t c,
                             uint64_t d);

PTX_INLINE void ptx_apply(const struct ptx_op *restrict op, uint64_t *restrict registers,
                          ptx_formula *formula) {
    registers[op->cell[0]] = formula(op, ptx_read(op, registers, 1), ptx_read(op, registers, 2),
                                     ptx_read(op, registers, 3), ptx_read(op, registers, 4));
}

// Rows are the same or apart, so a whole warp can be done with vector instructions.
PTX_INLINE void ptx_apply_to_lanes(const struct ptx_op *restrict op, uint64_t *restrict registers,
                                   uint32_t lanes, ptx_formula *formula) {
    if (lanes != UINT32_MAX) {
        PTX_FOR_EACH_LANE(lane, lanes)
        ptx_apply(op, registers + lane, formula);
        return;
    }
    uint64_t *result = registers + op->cell[0];
    const uint64_t *a = registers + op->cell[1], *b = registers + op->cell[2];
    const uint64_t *c = registers + op->cell[3], *d = registers + op->cell[4];
    const uint64_t *plus = op->constant;
    for (unsigned i = 0; i < PTX_WARP_SIZE; i += 2) {
        uint64_t even = formula(op, a[i] + plus[1], b[i] + plus[2], c[i] + plus[3], d[i] + plus[4]);
        uint64_t odd = formula(op, a[i + 1] + plus[1], b[i + 1] + plus[2], c[i + 1] + plus[3],
                               d[i + 1] + plus[4]);
        result[i] = even;
        result[i + 1] = odd;
    }
}

#define PTX_UNUSED __attribute__((unused))

// Defines the code of an operation whose result is an expression of `op` and the sources a to d.
// The linkage is as above.
#define PTX_FORMULA(linkage, name, expression)                                                     \
    PTX_INLINE uint64_t name##_formula(PTX_UNUSED const struct ptx_op *op, PTX_UNUSED uint64_t a,  \
                                       PTX_UNUSED uint64_t b, PTX_UNUSED uint64_t c,               \
                                       PTX_UNUSED uint64_t d) {                                    \
        return (uint64_t)(expression);                                                             \
    }                                                                                              \
    PTX_HANDLER(name##_in_one_lane) {                                                              \
        ptx_apply(op, registers, name##_formula);                                                  \
        PTX_TAIL return PTX_RUN(op + 1, PTX_ONE_LANE);                                             \
    }                                                                                              \
    PTX_HANDLER(name##_in_many_lanes) {                                                            \
        ptx_apply_to_lanes(op, registers, warp->running.lanes, name##_formula);                    \
        PTX_TAIL return PTX_RUN(op + 1, PTX_MANY_LANES);                                           \
    }                                                                                              \
    linkage PTX_CODE(name, name##_in_one_lane, name##_in_many_lanes)

#endif
