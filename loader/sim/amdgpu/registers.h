// Typed access to a wave's registers.
#ifndef LOADER_SIM_AMDGPU_REGISTERS_H
#define LOADER_SIM_AMDGPU_REGISTERS_H

#include "loader/sim/amdgpu/wave.h"

#include <string.h>

#define FOR_EACH_LANE_IN(lane, mask)                                                               \
    for (u64 lanes_left = (mask), lane;                                                            \
         lanes_left && ((lane) = (u64)__builtin_ctzll(lanes_left), true);                          \
         lanes_left &= lanes_left - 1)

static inline unsigned char *operand_bytes(struct wave *wave, const struct operand *operand,
                                           u64 lane) {
    return wave->registers + operand->offset + lane * operand->stride;
}

#define DEFINE_ACCESS(type, bits_type)                                                             \
    static inline type read_##type(struct wave *wave, const struct operand *operand, u64 lane) {   \
        bits_type bits;                                                                            \
        memcpy(&bits, operand_bytes(wave, operand, lane), sizeof bits);                            \
        return __builtin_bit_cast(type, (bits_type)(bits | operand->constant));                    \
    }                                                                                              \
    static inline void write_##type(struct wave *wave, const struct operand *operand, u64 lane,    \
                                    type value) {                                                  \
        memcpy(operand_bytes(wave, operand, lane), &value, sizeof value);                          \
    }

DEFINE_ACCESS(u16, u16)
DEFINE_ACCESS(i16, u16)
DEFINE_ACCESS(f16, u16)
DEFINE_ACCESS(u32, u32)
DEFINE_ACCESS(i32, u32)
DEFINE_ACCESS(f32, u32)
DEFINE_ACCESS(u64, u64)
DEFINE_ACCESS(i64, u64)
DEFINE_ACCESS(f64, u64)

// A lane's own bit of a lane mask.
typedef bool bit;

static inline bit read_bit(struct wave *wave, const struct operand *operand, u64 lane) {
    u32 word;
    memcpy(&word, wave->registers + operand->offset + lane / 32 * 4, sizeof word);
    return (word | operand->constant >> (lane & 32)) >> lane % 32 & 1;
}

// The operand that an instruction does not have.
typedef int none;

static inline none read_none(struct wave *wave, const struct operand *operand, u64 lane) {
    (void)wave, (void)operand, (void)lane;
    return 0;
}

static inline u32 read_scalar(const struct wave *wave, u32 offset) {
    u32 value;
    memcpy(&value, wave->registers + offset, sizeof value);
    return value;
}

static inline void write_scalar(struct wave *wave, u32 offset, u32 value) {
    memcpy(wave->registers + offset, &value, sizeof value);
}

// A lane mask fills one register in a wave of 32 and two in a wave of 64.
static inline u64 read_mask(const struct wave *wave, u32 offset) {
    u64 mask;
    if (wave->lane_count == 32)
        return read_scalar(wave, offset);
    memcpy(&mask, wave->registers + offset, sizeof mask);
    return mask;
}

static inline void write_mask(struct wave *wave, u32 offset, u64 mask) {
    if (wave->lane_count == 32)
        write_scalar(wave, offset, (u32)mask);
    else
        memcpy(wave->registers + offset, &mask, sizeof mask);
}

static inline u64 active_lanes(const struct wave *wave) {
    return read_mask(wave, REGISTER_EXEC);
}

#endif
