#include "loader/sim/amdgpu/code_object.h"

#include "loader/sim/core/config.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

enum {
    OSABI_AMDHSA = 64,
    R_AMDGPU_ABS64 = 3,
    R_AMDGPU_RELATIVE64 = 13,
    PAGE_SIZE = 4096,
    // Code reaches its data by signed 32-bit offsets.
    MAX_IMAGE_SIZE = INT32_MAX - PAGE_SIZE,
};

static bool fits(uint64_t offset, uint64_t size, uint64_t limit) {
    return offset <= limit && size <= limit - offset;
}

// Copies one entry of a table in the file, which need not be aligned.
static bool read_entry(const struct code_object *object, uint64_t table, uint64_t index,
                       void *entry, size_t size) {
    if (!fits(table, (index + 1) * size, object->file_size))
        return false;
    memcpy(entry, object->file + table + index * size, size);
    return true;
}

static Elf64_Ehdr file_header(const struct code_object *object) {
    Elf64_Ehdr header = {0};
    read_entry(object, 0, 0, &header, sizeof header);
    return header;
}

static bool read_section(const struct code_object *object, uint64_t index, Elf64_Shdr *section) {
    Elf64_Ehdr header = file_header(object);
    return index < header.e_shnum &&
           read_entry(object, header.e_shoff, index, section, sizeof *section) &&
           (section->sh_type == SHT_NOBITS ||
            fits(section->sh_offset, section->sh_size, object->file_size));
}

static const char *read_string(const struct code_object *object, uint64_t table, uint64_t offset) {
    Elf64_Shdr strings;
    if (!read_section(object, table, &strings) || strings.sh_type != SHT_STRTAB ||
        offset >= strings.sh_size)
        return NULL;
    const char *string = (const char *)object->file + strings.sh_offset + offset;
    return memchr(string, '\0', strings.sh_size - offset) ? string : NULL;
}

static const char *check_header(const Elf64_Ehdr *header) {
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_ident[EI_CLASS] != ELFCLASS64)
        return "it is not a 64-bit ELF file";
    if (header->e_machine != EM_AMDGPU || header->e_ident[EI_OSABI] != OSABI_AMDHSA)
        return "it is not for AMD's HSA runtime";
    return header->e_type == ET_DYN ? NULL : "it is not linked";
}

static const char *measure_segment(struct code_object *object, const Elf64_Phdr *segment) {
    if (!fits(segment->p_offset, segment->p_filesz, object->file_size) ||
        segment->p_filesz > segment->p_memsz)
        return "a segment lies outside the file";
    if (!fits(segment->p_vaddr, segment->p_memsz, MAX_IMAGE_SIZE))
        return "its segments reach past 2 GiB";
    if (segment->p_vaddr < object->image_size)
        return "its segments overlap";
    if (segment->p_align > MAX_IMAGE_SIZE || segment->p_align & (segment->p_align - 1))
        return "a segment's alignment is not a power of two below 2 GiB";
    if (segment->p_align > object->alignment)
        object->alignment = (uint32_t)segment->p_align;
    object->image_size = (uint32_t)(segment->p_vaddr + segment->p_memsz);
    object->filled_size = (uint32_t)(segment->p_vaddr + segment->p_filesz);
    if (segment->p_flags & PF_X) {
        if (object->code_end || segment->p_vaddr % 4)
            return "its code is not one aligned segment";
        object->code_start = (uint32_t)segment->p_vaddr;
        object->code_end = object->filled_size;
    }
    return NULL;
}

static const char *copy_segment(struct code_object *object, const Elf64_Phdr *segment) {
    memcpy(object->image + segment->p_vaddr, object->file + segment->p_offset, segment->p_filesz);
    return NULL;
}

static const char *for_each_segment(struct code_object *object,
                                    const char *visit(struct code_object *, const Elf64_Phdr *)) {
    Elf64_Ehdr header = file_header(object);
    const char *problem = NULL;
    for (unsigned i = 0; i < header.e_phnum && !problem; i++) {
        Elf64_Phdr segment;
        if (!read_entry(object, header.e_phoff, i, &segment, sizeof segment))
            return "its program headers are cut off";
        if (segment.p_type == PT_LOAD)
            problem = visit(object, &segment);
    }
    return problem;
}

static const char *lay_out(struct code_object *object) {
    const char *problem = for_each_segment(object, measure_segment);
    if (problem || !object->image_size)
        return problem ? problem : "it has nothing to load";
    object->image_size = (object->image_size + PAGE_SIZE - 1) / PAGE_SIZE * PAGE_SIZE;
    object->image = sim_new(object->filled_size + 1, 1);
    return for_each_segment(object, copy_segment);
}

static const char *read_symbols(struct code_object *object, const Elf64_Shdr *table) {
    size_t count = table->sh_size / sizeof(Elf64_Sym);
    // Honest tables do not overlap, so together they are smaller than the file.
    if (object->symbol_count + count > object->file_size / sizeof(Elf64_Sym))
        return "its symbol tables overlap";
    object->symbols =
        sim_resize(object->symbols, object->symbol_count + count + 1, sizeof *object->symbols);
    for (size_t i = 0; i < count; i++) {
        Elf64_Sym entry = {0};
        read_entry(object, table->sh_offset, i, &entry, sizeof entry);
        const char *name = read_string(object, table->sh_link, entry.st_name);
        if (!name)
            return "a symbol has no name";
        if (entry.st_shndx == SHN_UNDEF || entry.st_shndx >= SHN_LORESERVE)
            continue;
        bool is_exported = table->sh_type == SHT_DYNSYM;
        if (is_exported && !fits(entry.st_value, entry.st_size, object->image_size))
            return "a symbol lies outside its segments";
        object->symbols[object->symbol_count++] =
            (struct symbol){name, entry.st_value, entry.st_size,
                            ELF64_ST_TYPE(entry.st_info) == STT_FUNC, is_exported};
    }
    return NULL;
}

static const char *read_sections(struct code_object *object) {
    Elf64_Ehdr header = file_header(object);
    const char *problem = NULL;
    for (unsigned i = 0; i < header.e_shnum && !problem; i++) {
        Elf64_Shdr section;
        if (!read_section(object, i, &section))
            return "a section is cut off";
        const char *name = read_string(object, header.e_shstrndx, section.sh_name);
        object->has_line_table |= name && strcmp(name, ".debug_line") == 0;
        if (section.sh_type == SHT_SYMTAB || section.sh_type == SHT_DYNSYM)
            problem = read_symbols(object, &section);
    }
    return problem;
}

const char *code_object_read(struct code_object *object, const void *bytes, size_t size) {
    *object = (struct code_object){
        .file = sim_new(size + 1, 1), .file_size = size, .alignment = PAGE_SIZE};
    memcpy(object->file, bytes, size);
    Elf64_Ehdr header = file_header(object);
    object->machine = header.e_flags & 0xff;
    const char *problem = check_header(&header);
    if (!problem)
        problem = lay_out(object);
    return problem ? problem : read_sections(object);
}

static const char *symbol_address(const struct code_object *object, uint64_t table, uint64_t index,
                                  uint64_t load_address, uint64_t *address) {
    Elf64_Shdr symbols;
    Elf64_Sym symbol;
    if (!read_section(object, table, &symbols) || index >= symbols.sh_size / sizeof symbol ||
        !read_entry(object, symbols.sh_offset, index, &symbol, sizeof symbol))
        return "a relocation has no symbol";
    if (symbol.st_shndx == SHN_UNDEF && ELF64_ST_BIND(symbol.st_info) != STB_WEAK)
        return "it needs a symbol that it does not define";
    bool moves = symbol.st_shndx != SHN_UNDEF && symbol.st_shndx != SHN_ABS;
    *address = symbol.st_value + (moves ? load_address : 0);
    return NULL;
}

static const char *apply_relocation(struct code_object *object, const Elf64_Shdr *section,
                                    const Elf64_Rela *relocation, uint64_t load_address) {
    uint64_t type = ELF64_R_TYPE(relocation->r_info), value = load_address;
    if (type != R_AMDGPU_ABS64 && type != R_AMDGPU_RELATIVE64)
        return "a relocation is of an unknown type";
    if (!fits(relocation->r_offset, sizeof value, object->filled_size))
        return "a relocation lies outside its data";
    const char *problem = NULL;
    if (type == R_AMDGPU_ABS64)
        problem = symbol_address(object, section->sh_link, ELF64_R_SYM(relocation->r_info),
                                 load_address, &value);
    value += (uint64_t)relocation->r_addend;
    memcpy(object->image + relocation->r_offset, &value, sizeof value);
    return problem;
}

const char *code_object_relocate(struct code_object *object, uint64_t load_address) {
    const char *problem = NULL;
    Elf64_Shdr section;
    for (unsigned i = 0; read_section(object, i, &section); i++) {
        if (section.sh_type != SHT_RELA || !(section.sh_flags & SHF_ALLOC))
            continue;
        for (uint64_t entry = 0; entry < section.sh_size / sizeof(Elf64_Rela) && !problem;
             entry++) {
            Elf64_Rela relocation = {0};
            read_entry(object, section.sh_offset, entry, &relocation, sizeof relocation);
            problem = apply_relocation(object, &section, &relocation, load_address);
        }
    }
    return problem;
}

void code_object_free(struct code_object *object) {
    free(object->file);
    free(object->image);
    free(object->symbols);
}

const struct symbol *code_object_function_at(const struct code_object *object, uint64_t location) {
    for (size_t i = 0; i < object->symbol_count; i++) {
        const struct symbol *symbol = &object->symbols[i];
        if (symbol->is_function && location - symbol->location < symbol->size)
            return symbol;
    }
    return NULL;
}
