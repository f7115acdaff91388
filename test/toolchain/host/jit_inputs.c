// jit_inputs IMAGE THREADS: loads the image as lanec-run does, into a driver that only takes notes.
// Each input of the link goes to a file, and a line gives its name and its limit on registers.
#include "loader/cuda/jit.h"
#include "loader/failure.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static cuda_enum create(unsigned count, cuda_enum *names, void **values, cuda_link *link) {
    (void)values, (void)link;
    for (unsigned i = 0; i < count; i++)
        assert(names[i] != CU_JIT_MAX_REGISTERS);
    return CUDA_SUCCESS;
}

static cuda_enum add_data(cuda_link link, cuda_enum kind, void *text, size_t size, const char *name,
                          unsigned count, cuda_enum *names, void **values) {
    (void)link, (void)name;
    assert(kind == CU_JIT_INPUT_PTX && count == 1 && names[0] == CU_JIT_MAX_REGISTERS);
    static char path[] = "unit0.ptx";
    path[4]++;
    FILE *file = fopen(path, "w");
    assert(file && fwrite(text, 1, size - 1, file) == size - 1 && fclose(file) == 0);
    printf("%s %zu\n", path, (size_t)values[0]);
    return CUDA_SUCCESS;
}

static cuda_enum complete(cuda_link link, void **cubin, size_t *size) {
    (void)link, (void)cubin, (void)size;
    exit(0);
}

int main(int argc, char **argv) {
    assert(argc == 3);
    cuda.cuLinkCreate_v2 = create;
    cuda.cuLinkAddData_v2 = add_data;
    cuda.cuLinkComplete = complete;
    struct image image;
    struct grid grid = {.blocks = {1, 1, 1}, .threads = {(uint32_t)atoi(argv[2]), 1, 1}};
    if (read_image(argv[1], &image))
        cuda_load_module(&image, &grid, &(cuda_module){0});
    fprintf(stderr, "jit_inputs: %s\n", failure());
    return 1;
}
