#include "loader/sim/amdgpu/operation.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

extern const struct operation __start_amdgpu_operations[], __stop_amdgpu_operations[];

enum { CACHED_NAMES = 509 };
enum { INDEX_SIZE = 4096 }; // several times the number of rows
static const struct operation *index_by_name[INDEX_SIZE];

static u32 hash_name(const char *name) {
    u32 hash = 0;
    for (const char *letter = name; *letter; letter++)
        hash = hash * 131 + (unsigned char)*letter;
    return hash;
}

static const struct operation **index_entry(const char *name) {
    u32 hash = hash_name(name);
    while (index_by_name[hash % INDEX_SIZE] && strcmp(index_by_name[hash % INDEX_SIZE]->name, name))
        hash++;
    return &index_by_name[hash % INDEX_SIZE];
}

static void build_index(void) {
    for (const struct operation *row = __start_amdgpu_operations; row < __stop_amdgpu_operations;
         row++)
        *index_entry(row->name) = row;
}

const struct operation *find_operation(const char *name) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_index);
    return *index_entry(name);
}

// Applied in order. Most turn a CDNA 3 spelling into the RDNA 3 one.
static const struct renaming {
    const char *from, *to;
} renamings[] = {
    {"_e32", ""},
    {"_e64", ""},
    {"_sdwa", ""},
    {"_dpp", ""},
    {"v_dual_", "v_"},
    {"_nc_", "_"},
    {"andn1", "and_not0"},
    {"andn2", "and_not1"},
    {"orn1", "or_not0"},
    {"orn2", "or_not1"},
    {"v_addc_co", "v_add_co_ci"},
    {"v_subb_co", "v_sub_co_ci"},
    {"v_subbrev_co", "v_subrev_co_ci"},
    {"s_ff1", "s_ctz"},
    {"s_flbit_i32_b", "s_clz_i32_u"},
    {"s_flbit", "s_cls"},
    {"v_ffbh_u32", "v_clz_i32_u32"},
    {"v_ffbh_i32", "v_cls_i32"},
    {"v_ffbl_b32", "v_ctz_i32_b32"},
    {"_legacy_f32", "_dx9_zero_f32"},
    {"_legacy", ""},
    {"_tru_", "_t_"},
    {"cvt_rpi", "cvt_nearest"},
    {"cvt_flr", "cvt_floor"},
    {"cvt_pkrtz", "cvt_pk_rtz"},
    {"v_accvgpr_read", "v_mov"},
    {"v_accvgpr_write", "v_mov"},
    {"v_accvgpr_mov", "v_mov"},
    {"v_dot2c", "v_dot2"},
    {"v_dot2acc", "v_dot2"},
    {"v_dot4c", "v_dot4"},
    {"v_dot8c", "v_dot8"},
    {"v_fmac_", "v_fma_"},
    {"v_fmaak_", "v_fma_"},
    {"v_fmamk_", "v_fma_"},
    {"v_pk_fmac_", "v_pk_fma_"},
    {"v_mac_", "v_mad_"},
    {"v_madak_", "v_mad_"},
    {"v_madmk_", "v_mad_"},
    {"dwordx16", "b512"},
    {"dwordx8", "b256"},
    {"dwordx4", "b128"},
    {"dwordx3", "b96"},
    {"dwordx2", "b64"},
    {"dword", "b32"},
    {"load_ubyte", "load_u8"},
    {"load_sbyte", "load_i8"},
    {"load_ushort", "load_u16"},
    {"load_sshort", "load_i16"},
    {"_byte", "_b8"},
    {"_short", "_b16"},
    {"ds_read2st64", "ds_load_2addr_stride64"},
    {"ds_write2st64", "ds_store_2addr_stride64"},
    {"ds_read2", "ds_load_2addr"},
    {"ds_write2", "ds_store_2addr"},
    {"ds_read", "ds_load"},
    {"ds_write", "ds_store"},
    {"u8_d16_hi", "d16_hi_u8"},
    {"i8_d16_hi", "d16_hi_i8"},
    {"b8_d16_hi", "d16_hi_b8"},
    {"u16_d16_hi", "d16_hi_b16"},
    {"b16_d16_hi", "d16_hi_b16"},
    {"u8_d16", "d16_u8"},
    {"i8_d16", "d16_i8"},
    {"u16_d16", "d16_b16"},
    {"b16_d16", "d16_b16"},
};

static void apply_renaming(char name[MNEMONIC_CAPACITY], const struct renaming *renaming) {
    char *found = strstr(name, renaming->from);
    if (!found)
        return;
    size_t from = strlen(renaming->from), to = strlen(renaming->to);
    if (strlen(name) - from + to >= MNEMONIC_CAPACITY)
        return;
    memmove(found + to, found + from, strlen(found + from) + 1);
    memcpy(found, renaming->to, to);
}

// Renaming takes longer than disassembling, and a program has few mnemonics, so they are cached.
void canonicalize_mnemonic(const char *mnemonic, char name[MNEMONIC_CAPACITY]) {
    static struct renamed {
        char mnemonic[MNEMONIC_CAPACITY], name[MNEMONIC_CAPACITY];
    } cache[CACHED_NAMES];
    struct renamed *entry = &cache[hash_name(mnemonic) % CACHED_NAMES];
    if (strcmp(entry->mnemonic, mnemonic) != 0) {
        snprintf(entry->mnemonic, MNEMONIC_CAPACITY, "%s", mnemonic);
        memcpy(entry->name, entry->mnemonic, MNEMONIC_CAPACITY);
        for (size_t i = 0; i < sizeof renamings / sizeof *renamings; i++)
            apply_renaming(entry->name, &renamings[i]);
    }
    memcpy(name, entry->name, MNEMONIC_CAPACITY);
}
