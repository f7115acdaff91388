// Atomic read-modify-write operations. The lanes of a wave take their turns from the lowest up.
#include "loader/sim/amdgpu/instructions/access.h"

#include <math.h>

static void update_atomically(struct wave *wave, const struct step *step, u32 size,
                              SimUpdate *update) {
    wave->location = wave->last_ordering = step->location;
    FOR_EACH_LANE_IN(lane, active_lanes(wave)) {
        struct target target = lane_target(wave, step, step->access.segment, lane);
        if (target.segment == SEGMENT_SCRATCH)
            sim_fault(&wave->warp, (unsigned)lane, SIM_FAULT_ADDRESS_SPACE,
                      "atomic operation on a thread's stack, which has no atomics");
        u64 old = sim_atomic(&wave->warp, (unsigned)lane, space_of(target), target.address, size,
                             update, operand_bytes(wave, &step->sources[DATA], lane));
        memcpy(operand_bytes(wave, &step->result, lane), &old, size);
    }
}

static void translate_atomic(struct translation *translation, const struct operation *operation) {
    struct step step = take_access(translation, operation, ATOMIC, NULL);
    step.access.size = 1; // it is aligned, so its first byte tells its sector
    emit_access(translation, &step, ATOMIC);
}

// LDS takes its two values in separate operands, in an order that differs between the families.
// They are put side by side, as the other segments have them.
static void translate_lds_compare(struct translation *translation,
                                  const struct operation *operation) {
    struct operand second;
    struct step step = take_access(translation, operation, ATOMIC, &second);
    struct operand first = step.sources[DATA], both = temporary(translation, TEMPORARY_SOURCE_0);
    u32 size = type_size(operation->result);
    const char *move = size == 4 ? "v_mov_b32" : "v_mov_b64";
    EMIT(translation, move, both, is_cdna3(translation) ? second : first);
    EMIT(translation, move, operand_at(both, size), is_cdna3(translation) ? first : second);
    step.sources[DATA] = both;
    emit_access(translation, &step, ATOMIC);
}

// `value` is the new contents, from the `old` ones and the `count` operands in `data`.
#define UPDATE(name, T, count, value)                                                              \
    static u64 name##_value(u64 old_bits, const void *operands) {                                  \
        T old, data[count];                                                                        \
        memcpy(&old, &old_bits, sizeof old);                                                       \
        memcpy(data, operands, sizeof data);                                                       \
        T updated = (value);                                                                       \
        memcpy(&old_bits, &updated, sizeof updated);                                               \
        return old_bits;                                                                           \
    }                                                                                              \
    STEP(name) {                                                                                   \
        update_atomically(wave, step, sizeof(T), name##_value);                                    \
    }

#define IN_MEMORY(name, run)                                                                       \
    OPERATION(flat_atomic_##name, run, translate_atomic);                                          \
    OPERATION(global_atomic_##name, run, translate_atomic)

#define IN_LDS(verb, type, run, ...)                                                               \
    OPERATION(ds_##verb##_##type, run, __VA_ARGS__);                                               \
    OPERATION(ds_##verb##_rtn_##type, run, __VA_ARGS__)

#define EVERYWHERE(verb, type, T, value)                                                           \
    UPDATE(verb##_##type, T, 1, value)                                                             \
    IN_MEMORY(verb##_##type, verb##_##type);                                                       \
    IN_LDS(verb, type, verb##_##type, translate_atomic)

// Outside LDS, CDNA 3 has names of its own for the integer operations.
#define INTEGER(verb, type, cdna3_name, T, value)                                                  \
    EVERYWHERE(verb, type, T, value);                                                              \
    IN_MEMORY(cdna3_name, verb##_##type)

#define INTEGERS(N, suffix)                                                                        \
    INTEGER(add, u##N, add##suffix, u##N, old + *data);                                            \
    INTEGER(sub, u##N, sub##suffix, u##N, old - *data);                                            \
    INTEGER(and, b##N, and##suffix, u##N, (old & *data));                                          \
    INTEGER(or, b##N, or##suffix, u##N, old | *data);                                              \
    INTEGER(xor, b##N, xor##suffix, u##N, old ^ *data);                                            \
    INTEGER(min, u##N, umin##suffix, u##N, old < *data ? old : *data);                             \
    INTEGER(max, u##N, umax##suffix, u##N, old > *data ? old : *data);                             \
    INTEGER(min, i##N, smin##suffix, i##N, old < *data ? old : *data);                             \
    INTEGER(max, i##N, smax##suffix, i##N, old > *data ? old : *data);                             \
    INTEGER(inc, u##N, inc##suffix, u##N, old >= *data ? 0 : old + 1);                             \
    INTEGER(dec, u##N, dec##suffix, u##N, old == 0 || old > *data ? *data : old - 1);              \
    UPDATE(swap_b##N, u##N, 1, *data)                                                              \
    IN_MEMORY(swap_b##N, swap_b##N);                                                               \
    IN_MEMORY(swap##suffix, swap_b##N);                                                            \
    OPERATION(ds_storexchg_rtn_b##N, swap_b##N, translate_atomic);                                 \
    OPERATION(ds_wrxchg_rtn_b##N, swap_b##N, translate_atomic);                                    \
    UPDATE(cmpswap_b##N, u##N, 2, old == data[1] ? data[0] : old)                                  \
    IN_MEMORY(cmpswap_b##N, cmpswap_b##N);                                                         \
    IN_MEMORY(cmpswap##suffix, cmpswap_b##N);                                                      \
    IN_LDS(cmpstore, b##N, cmpswap_b##N, translate_lds_compare, TYPE_u##N);                        \
    IN_LDS(cmpst, b##N, cmpswap_b##N, translate_lds_compare, TYPE_u##N)

INTEGERS(32, );
INTEGERS(64, _x2);

#define FLOATS(T)                                                                                  \
    EVERYWHERE(add, T, T, old + *data);                                                            \
    EVERYWHERE(min, T, T, isnan(old) || *data < old ? *data : old);                                \
    EVERYWHERE(max, T, T, isnan(old) || *data > old ? *data : old)

FLOATS(f32);
FLOATS(f64);

typedef f16 half_pair __attribute__((vector_size(4)));
EVERYWHERE(pk_add, f16, half_pair, old + *data);
