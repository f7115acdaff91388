#include "loader/elf.h"

#include <string.h>

static bool holds(const struct image *image, uint64_t offset, uint64_t size) {
    return offset <= image->size && size <= image->size - offset;
}

bool elf_read(const struct image *image, uint64_t offset, void *to, size_t size) {
    if (!holds(image, offset, size))
        return false;
    memcpy(to, image->bytes + offset, size);
    return true;
}

static bool read_section(const struct image *image, unsigned index, Elf64_Shdr *section) {
    Elf64_Ehdr header;
    return elf_read(image, 0, &header, sizeof header) && index < header.e_shnum &&
           elf_read(image, header.e_shoff + index * sizeof *section, section, sizeof *section);
}

static bool sections_are_whole(const struct image *image, const Elf64_Ehdr *header) {
    for (unsigned i = 0; i < header->e_shnum; i++) {
        Elf64_Shdr section;
        if (!read_section(image, i, &section))
            return false;
        // Some of NVIDIA's own section types take no room in the file either.
        bool has_bytes = section.sh_type != SHT_NOBITS && section.sh_type < SHT_LOPROC;
        if (has_bytes && !holds(image, section.sh_offset, section.sh_size))
            return false;
    }
    return true;
}

static bool segments_are_whole(const struct image *image, const Elf64_Ehdr *header) {
    for (unsigned i = 0; i < header->e_phnum; i++) {
        Elf64_Phdr segment;
        if (!elf_read(image, header->e_phoff + i * sizeof segment, &segment, sizeof segment) ||
            !holds(image, segment.p_offset, segment.p_filesz))
            return false;
    }
    return true;
}

bool elf_is_whole(const struct image *image) {
    Elf64_Ehdr header;
    return elf_read(image, 0, &header, sizeof header) && header.e_ident[EI_CLASS] == ELFCLASS64 &&
           sections_are_whole(image, &header) && segments_are_whole(image, &header);
}

const char *elf_search_notes(const struct image *image, const char *text) {
    Elf64_Shdr section;
    for (unsigned i = 0; read_section(image, i, &section); i++) {
        if (section.sh_type != SHT_NOTE || !section.sh_size ||
            !holds(image, section.sh_offset, section.sh_size))
            continue;
        const char *found =
            memmem(image->bytes + section.sh_offset + 1, section.sh_size - 1, text, strlen(text));
        if (found)
            return found;
    }
    return NULL;
}

static bool find_in_table(const struct image *image, const Elf64_Shdr *table, const char *name,
                          Elf64_Sym *symbol) {
    Elf64_Shdr names;
    if (!read_section(image, table->sh_link, &names))
        return false;
    for (uint64_t at = 0; at < table->sh_size; at += sizeof *symbol) {
        if (!elf_read(image, table->sh_offset + at, symbol, sizeof *symbol))
            return false;
        uint64_t offset = names.sh_offset + symbol->st_name;
        if (offset < image->size && !strcmp(image->bytes + offset, name))
            return true;
    }
    return false;
}

bool elf_read_symbol(const struct image *image, const char *name, void *to, size_t size) {
    Elf64_Shdr table, home;
    Elf64_Sym symbol;
    for (unsigned i = 0; read_section(image, i, &table); i++)
        if (table.sh_type == SHT_DYNSYM && find_in_table(image, &table, name, &symbol))
            return read_section(image, symbol.st_shndx, &home) &&
                   elf_read(image, home.sh_offset + (symbol.st_value - home.sh_addr), to, size);
    return false;
}
