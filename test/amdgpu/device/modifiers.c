// Operand modifiers and modes, spelled out so that they are used whatever the compiler prefers.
// targets: gfx942 gfx1100
#include <assert.h>
#include <stdint.h>

// %0 starts as `old`.
#define RUN(text, old, a, b)                                                                       \
    ({                                                                                             \
        __typeof__(old) result = (old);                                                            \
        __asm__ volatile(text "\ns_nop 7" : "+&v"(result) : "v"(a), "v"(b));                       \
        result;                                                                                    \
    })

static void check_shared_modifiers(void) {
    assert(RUN("v_add_f32_e64 %0, -|%1|, -%2", 0.0F, 2.0F, -5.0F) == 3);
    assert(RUN("v_add_f32_e64 %0, %1, %2 clamp", 0.0F, 2.0F, -0.5F) == 1);
    assert(RUN("v_fma_f64 %0, |%1|, neg(0.5), %2", 0.0, -6.0, 1.0) == -2);
    assert(RUN("v_pk_add_u16 %0, %1, %2 op_sel:[1,0] op_sel_hi:[0,0]", 0, 0x10002, 0x300040) ==
           0x420041);
    assert(RUN("v_pk_sub_u16 %0, %1, %2 clamp", 0, 0x10005, 0x20002) == 3);
    assert(RUN("v_pk_add_f16 %0, %1, %2 neg_hi:[0,1]", 0, 0x40004000, 0x3c003c00) == 0x3c004200);
    assert(RUN("v_fma_mixhi_f16 %0, %1, %2, 0 op_sel:[1,0,0] op_sel_hi:[1,0,0]", 7, 0x40000000,
               1.5F) == 0x42000007);
}

// The mode register has two bits for single precision's rounding, and two for its subnormals.
#define IN_MODE(bits, value, restored, text)                                                       \
    "s_setreg_imm32_b32 hwreg(HW_REG_MODE, " #bits ", 2), " #value "\ns_nop 7\n" text              \
    "\ns_nop 7\ns_setreg_imm32_b32 hwreg(HW_REG_MODE, " #bits ", 2), " #restored

static void check_modes(void) {
    assert(RUN("v_add_f32 %0, %1, %2", 0.0F, 1.0F, 0x1p-30F) == 1);
    assert(RUN(IN_MODE(0, 1, 0, "v_add_f32 %0, %1, %2"), 0.0F, 1.0F, 0x1p-30F) == 1 + 0x1p-23F);
    assert(RUN(IN_MODE(0, 3, 0, "v_sub_f32 %0, %1, %2"), 0.0F, 1.0F, 0x1p-30F) == 1 - 0x1p-24F);
    assert(RUN("v_mul_f32 %0, %1, %2", 0.0F, 0x1p-126F, 0.5F) == 0x1p-127F);
    assert(RUN(IN_MODE(4, 0, 3, "v_mul_f32 %0, %1, %2"), 1.0F, 0x1p-126F, 0.5F) == 0);
    assert(RUN(IN_MODE(4, 0, 3, "v_mul_f32 %0, %1, %2"), 1.0F, 0x1p-127F, 4.0F) == 0);
}

#ifdef __gfx942__
#define SDWA(selection)                                                                            \
    "v_add_u32_sdwa %0, sext(%1), %2 " selection " src0_sel:BYTE_1 src1_sel:WORD_1"

static void check_own_forms(void) {
    assert(RUN(SDWA("dst_sel:DWORD"), 0, 0xfe00, 0x50000) == 3);
    assert(RUN(SDWA("dst_sel:BYTE_1 dst_unused:UNUSED_PAD"), -1, 0xfe00, 0x10000) == 0xff00);
    assert(RUN(SDWA("dst_sel:BYTE_1 dst_unused:UNUSED_SEXT"), 0, 0xfe00, 0x10000) == -0x100);
    assert(RUN(SDWA("dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE"), 0x11112222, 0x100, 0x20000) ==
           0x32222);
    assert(RUN("v_add_u16 %0, %1, %2", -1, 0x10001, 0x20002) == 3);
    assert(RUN("v_mad_u16 %0, %1, %2, 1 op_sel:[1,0,0,1]", 5, 0x30000, 2) == 0x70005);

    int in_accumulator, back;
    __asm__ volatile("v_accvgpr_write_b32 %0, %1\ns_nop 7" : "=a"(in_accumulator) : "v"(41));
    __asm__ volatile("v_accvgpr_read_b32 %0, %1\ns_nop 7" : "=v"(back) : "a"(in_accumulator));
    assert(back == 41);
}
#elif defined(__gfx1100__)
static void check_own_forms(void) {
    assert(RUN("v_add_nc_u16 %0, %1, %2 op_sel:[0,1,1]", 9, 0x10004, 0x30002) == 0x70009);
    assert(RUN("v_add_nc_u16 %0, %1, %2", -1, 0x10001, 0x20002) == -0xfffd);
    int swapped;
    __asm__ volatile("v_dual_mov_b32 v0, 1 :: v_dual_mov_b32 v1, 2\n"
                     "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0\n"
                     "v_lshl_or_b32 %0, v0, 4, v1"
                     : "=v"(swapped)::"v0", "v1");
    assert(swapped == 0x21);
}
#else
#define check_own_forms()
#endif

int main(void) {
    check_shared_modifiers();
    check_modes();
    check_own_forms();
}
