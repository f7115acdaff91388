// An AMD code object: a shared ELF file, checked once and then laid out for loading.
#ifndef LOADER_SIM_AMDGPU_CODE_OBJECT_H
#define LOADER_SIM_AMDGPU_CODE_OBJECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct symbol {
    const char *name;
    uint64_t location, size; // a location is an offset from where the object is loaded
    bool is_function, is_exported;
};

struct code_object {
    unsigned char *file;
    size_t file_size;
    uint32_t machine;
    bool has_line_table;
    unsigned char *image; // all segments; only the first `filled_size` bytes can be nonzero
    uint32_t image_size, filled_size, alignment;
    uint32_t code_start, code_end;
    struct symbol *symbols;
    size_t symbol_count;
};

// These return NULL on success, else what is wrong with the file. Reading copies the bytes, and
// the object must be freed either way.
const char *code_object_read(struct code_object *object, const void *bytes, size_t size);
const char *code_object_relocate(struct code_object *object, uint64_t load_address);
void code_object_free(struct code_object *object);

// Returns NULL if there is none.
const struct symbol *code_object_function_at(const struct code_object *object, uint64_t location);

#endif
