// The table of instruction meanings. Each file in instructions/ adds its rows with OPERATION.
#ifndef LOADER_SIM_AMDGPU_OPERATION_H
#define LOADER_SIM_AMDGPU_OPERATION_H

#include "loader/sim/amdgpu/step.h"

enum type {
    TYPE_none,
    TYPE_bit,
    TYPE_u16,
    TYPE_i16,
    TYPE_f16,
    TYPE_u32,
    TYPE_i32,
    TYPE_f32,
    TYPE_u64,
    TYPE_i64,
    TYPE_f64,
};

struct translation;

struct operation {
    const char *name; // the RDNA 3 mnemonic, where there is one
    step_function *run;
    // Turns an instruction's text into steps. Absent if operands simply follow the types below.
    void (*translate)(struct translation *translation, const struct operation *operation);
    enum type result;
    enum type sources[3];
    uint8_t size; // in bytes, of what a lane accesses in memory
    bool writes_carry;
    bool ends_trace; // it may change the program counter or the mode, or stop the wave
};

// The linker gathers the rows into one array, so an instruction is named in one place only.
#define OPERATION(mnemonic, ...)                                                                   \
    __attribute__((used, retain, section("amdgpu_operations"),                                     \
                   aligned(8))) static const struct operation mnemonic##_row = {#mnemonic,         \
                                                                                __VA_ARGS__}

// Returns NULL if there is none.
const struct operation *find_operation(const char *name);

enum { MNEMONIC_CAPACITY = 64 };

// Gives the table's name for a mnemonic of either instruction set. For the simulator thread only.
void canonicalize_mnemonic(const char *mnemonic, char name[MNEMONIC_CAPACITY]);

static inline u32 type_size(enum type type) {
    return type >= TYPE_u64 ? 8 : type >= TYPE_u32 ? 4 : type >= TYPE_u16 ? 2 : 0;
}

static inline bool is_float_type(enum type type) {
    return type == TYPE_f16 || type == TYPE_f32 || type == TYPE_f64;
}

#endif
