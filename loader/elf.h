// Reading ELF images that may be damaged: every access is checked against the file's size.
#ifndef LOADER_ELF_H
#define LOADER_ELF_H

#include "loader/image.h"

#include <elf.h>

bool elf_read(const struct image *image, uint64_t offset, void *to, size_t size);

// Whether all tables, sections and segments lie inside the file. The CUDA driver is given no
// length, so it would read past the end.
bool elf_is_whole(const struct image *image);

// Where `text` stands in a note, after at least one byte of it; or NULL.
const char *elf_search_notes(const struct image *image, const char *text);

// Copies the first bytes of the object that a symbol names.
bool elf_read_symbol(const struct image *image, const char *name, void *to, size_t size);

#endif
