// Atomic read-modify-write operations. The lanes of a wave take their turns from the lowest up.
#include "loader/sim/amdgpu/instructions/access.h"

#include <math.h>

static void update_atomically(struct wave *wave, const struct step *step, u32 size,
                              sim_update *update) {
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

#define INTEGER_UPDATES(N)                                                                         \
    UPDATE(add_u##N, u##N, 1, old + *data)                                                         \
    UPDATE(sub_u##N, u##N, 1, old - *data)                                                         \
    UPDATE(and_b##N, u##N, 1, (old & *data))                                                       \
    UPDATE(or_b##N, u##N, 1, old | *data)                                                          \
    UPDATE(xor_b##N, u##N, 1, old ^ *data)                                                         \
    UPDATE(min_u##N, u##N, 1, old < *data ? old : *data)                                           \
    UPDATE(max_u##N, u##N, 1, old > *data ? old : *data)                                           \
    UPDATE(min_i##N, i##N, 1, old < *data ? old : *data)                                           \
    UPDATE(max_i##N, i##N, 1, old > *data ? old : *data)                                           \
    UPDATE(inc_u##N, u##N, 1, old >= *data ? 0 : old + 1)                                          \
    UPDATE(dec_u##N, u##N, 1, old == 0 || old > *data ? *data : old - 1)                           \
    UPDATE(swap_b##N, u##N, 1, *data)                                                              \
    UPDATE(cmpswap_b##N, u##N, 2, old == data[1] ? data[0] : old)

#define FLOAT_UPDATES(T)                                                                           \
    UPDATE(add_##T, T, 1, old + *data)                                                             \
    UPDATE(min_##T, T, 1, isnan(old) || *data < old ? *data : old)                                 \
    UPDATE(max_##T, T, 1, isnan(old) || *data > old ? *data : old)

typedef f16 half_pair __attribute__((vector_size(4)));

INTEGER_UPDATES(32)
INTEGER_UPDATES(64)
FLOAT_UPDATES(f32)
FLOAT_UPDATES(f64)
UPDATE(pk_add_f16, half_pair, 1, old + *data)

#define IN_MEMORY(name, run)                                                                       \
    OPERATION(flat_atomic_##name, run, translate_atomic);                                          \
    OPERATION(global_atomic_##name, run, translate_atomic)

#define EVERYWHERE(verb, type)                                                                     \
    OPERATION(flat_atomic_##verb##_##type, verb##_##type, translate_atomic);                       \
    OPERATION(global_atomic_##verb##_##type, verb##_##type, translate_atomic);                     \
    OPERATION(ds_##verb##_##type, verb##_##type, translate_atomic);                                \
    OPERATION(ds_##verb##_rtn_##type, verb##_##type, translate_atomic)

#define COMPARE_IN_LDS(verb, N)                                                                    \
    OPERATION(ds_##verb##_b##N, cmpswap_b##N, translate_lds_compare, TYPE_u##N);                   \
    OPERATION(ds_##verb##_rtn_b##N, cmpswap_b##N, translate_lds_compare, TYPE_u##N)

#define INTEGER_NAMES(N)                                                                           \
    EVERYWHERE(add, u##N);                                                                         \
    EVERYWHERE(sub, u##N);                                                                         \
    EVERYWHERE(and, b##N);                                                                         \
    EVERYWHERE(or, b##N);                                                                          \
    EVERYWHERE(xor, b##N);                                                                         \
    EVERYWHERE(min, u##N);                                                                         \
    EVERYWHERE(max, u##N);                                                                         \
    EVERYWHERE(min, i##N);                                                                         \
    EVERYWHERE(max, i##N);                                                                         \
    EVERYWHERE(inc, u##N);                                                                         \
    EVERYWHERE(dec, u##N);                                                                         \
    IN_MEMORY(swap_b##N, swap_b##N);                                                               \
    IN_MEMORY(cmpswap_b##N, cmpswap_b##N);                                                         \
    OPERATION(ds_storexchg_rtn_b##N, swap_b##N, translate_atomic);                                 \
    COMPARE_IN_LDS(cmpstore, N)

#define CDNA3_NAMES(N, suffix)                                                                     \
    IN_MEMORY(add##suffix, add_u##N);                                                              \
    IN_MEMORY(sub##suffix, sub_u##N);                                                              \
    IN_MEMORY(and##suffix, and_b##N);                                                              \
    IN_MEMORY(or##suffix, or_b##N);                                                                \
    IN_MEMORY(xor##suffix, xor_b##N);                                                              \
    IN_MEMORY(umin##suffix, min_u##N);                                                             \
    IN_MEMORY(umax##suffix, max_u##N);                                                             \
    IN_MEMORY(smin##suffix, min_i##N);                                                             \
    IN_MEMORY(smax##suffix, max_i##N);                                                             \
    IN_MEMORY(inc##suffix, inc_u##N);                                                              \
    IN_MEMORY(dec##suffix, dec_u##N);                                                              \
    IN_MEMORY(swap##suffix, swap_b##N);                                                            \
    IN_MEMORY(cmpswap##suffix, cmpswap_b##N);                                                      \
    OPERATION(ds_wrxchg_rtn_b##N, swap_b##N, translate_atomic);                                    \
    COMPARE_IN_LDS(cmpst, N)

INTEGER_NAMES(32);
INTEGER_NAMES(64);
CDNA3_NAMES(32, );
CDNA3_NAMES(64, _x2);
EVERYWHERE(add, f32);
EVERYWHERE(min, f32);
EVERYWHERE(max, f32);
EVERYWHERE(add, f64);
EVERYWHERE(min, f64);
EVERYWHERE(max, f64);
EVERYWHERE(pk_add, f16);
