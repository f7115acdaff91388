// The mode, the wave's place on the chip, and the clocks.
#include "loader/sim/amdgpu/instructions/define.h"
#include "loader/sim/amdgpu/translation.h"

enum { HW_MODE = 1, HW_ID = 4, HW_XCC_ID = 20, HW_ID1 = 23, HW_SHADER_CYCLES = 29 };
enum { NANOSECONDS_PER_MICROSECOND = 1000, CYCLES_PER_NANOSECOND = 2 };

static u64 cycles(struct wave *wave) {
    return sim_read_clock(&wave->warp) * CYCLES_PER_NANOSECOND;
}

static u64 read_mode(struct wave *wave) {
    return wave->mode;
}

// The device is one die, whose compute units are dealt out to 4 shader engines.
static u64 cdna3_die(struct wave *wave) {
    (void)wave;
    return 0;
}

static u64 cdna3_id(struct wave *wave) {
    u32 engine = wave->warp.block->processor % 4, unit = wave->warp.block->processor / 4;
    return wave->warp.index / 4 | wave->warp.index % 4 << 4 | unit << 8 | engine << 13;
}

// Two compute units, of two SIMDs each, make a workgroup processor. Those are dealt out to 6
// shader engines of 2 arrays each.
static u64 rdna3_id(struct wave *wave) {
    u32 pair = wave->warp.block->processor / 2;
    u32 simd = wave->warp.block->processor % 2 * 2 + wave->warp.index % 2;
    return wave->warp.index / 2 | simd << 8 | pair / 12 << 10 | pair / 6 % 2 << 16 | pair % 6 << 18;
}

static const struct hardware_register {
    enum family family;
    u32 id;
    u64 (*read)(struct wave *wave);
} hardware_registers[] = {
    {CDNA3, HW_MODE, read_mode}, {CDNA3, HW_ID, cdna3_id},  {CDNA3, HW_XCC_ID, cdna3_die},
    {RDNA3, HW_MODE, read_mode}, {RDNA3, HW_ID1, rdna3_id}, {RDNA3, HW_SHADER_CYCLES, cycles},
};

// The instruction's immediate names a register and a run of its bits.
struct register_field {
    u32 id, shift, mask;
};

static struct register_field take_register_field(struct translation *translation) {
    u32 word = translation->first_word;
    translation->next_operand += operands_left(translation) != 0;
    return (struct register_field){word & 63, word >> 6 & 31, low_bits((word >> 11 & 31) + 1)};
}

STEP(s_getreg_b32) {
    u32 value = (u32)hardware_registers[step->detail].read(wave);
    write_u32(wave, &step->result, 0,
              value >> step->sources[0].constant & (u32)step->sources[1].constant);
}

static void translate_get(struct translation *translation, const struct operation *operation) {
    struct operand result = take_result(translation);
    struct register_field field = take_register_field(translation);
    struct operand sources[3] = {constant_operand(field.shift), constant_operand(field.mask)};
    for (size_t i = 0; i < sizeof hardware_registers / sizeof *hardware_registers; i++) {
        if (hardware_registers[i].family == translation->program->gpu->family &&
            hardware_registers[i].id == field.id) {
            emit_operation(translation, operation, result, sources)->detail = i;
            return;
        }
    }
    reject(translation);
}
OPERATION(s_getreg_b32, s_getreg_b32, translate_get);

static void change_mode(struct wave *wave, u32 value, u32 shift, u32 mask) {
    wave->mode = (wave->mode & ~(mask << shift)) | (value & mask) << shift;
}

STEP(s_setreg_b32) {
    READ_SOURCES(u32, u32, u32, 0);
    change_mode(wave, a, b, c);
}

static void translate_set(struct translation *translation, const struct operation *operation) {
    struct register_field field = take_register_field(translation);
    if (field.id != HW_MODE)
        reject(translation);
    struct operand sources[3] = {take_operand(translation, TYPE_u32), constant_operand(field.shift),
                                 constant_operand(field.mask)};
    emit_operation(translation, operation, constant_operand(0), sources);
}
OPERATION(s_setreg_b32, s_setreg_b32, translate_set, .ends_trace = true);
OPERATION(s_setreg_imm32_b32, s_setreg_b32, translate_set, .ends_trace = true);

STEP(s_round_mode) {
    change_mode(wave, read_u32(wave, &step->sources[0], 0), MODE_ROUNDING_SHIFT, 15);
}
OPERATION(s_round_mode, s_round_mode, .sources = {TYPE_u32}, .ends_trace = true);

STEP(s_denorm_mode) {
    change_mode(wave, read_u32(wave, &step->sources[0], 0), MODE_SUBNORMALS_SHIFT, 15);
}
OPERATION(s_denorm_mode, s_denorm_mode, .sources = {TYPE_u32}, .ends_trace = true);

STEP(s_memtime) {
    write_u64(wave, &step->result, 0, cycles(wave));
}
OPERATION(s_memtime, s_memtime, .result = TYPE_u64);

STEP(s_memrealtime) {
    __uint128_t now = sim_read_clock(&wave->warp);
    write_u64(wave, &step->result, 0,
              (u64)(now * sim_config.clock_mhz / NANOSECONDS_PER_MICROSECOND));
}
OPERATION(s_memrealtime, s_memrealtime, .result = TYPE_u64);

static void translate_query(struct translation *translation, const struct operation *operation) {
    emit(translation, operation->run)->result = take_result(translation);
    if (operands_left(translation) && strstr(translation->syntax.operands[1], "GET_REALTIME"))
        translation->next_operand++;
    else
        reject(translation);
}
OPERATION(s_sendmsg_rtn_b64, s_memrealtime, translate_query);
