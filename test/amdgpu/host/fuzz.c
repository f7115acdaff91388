// usage: fuzz IMAGE ROUNDS
// Feeds damaged copies of a code object to the parser, and translates code from those it accepts.
// The sanitizers are the judges. Fails, too, unless some copies are accepted and some refused.
#include "loader/sim/amdgpu/program.h"
#include "loader/sim/core/random.h"

#include <elf.h>
#include <sanitizer/lsan_interface.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 20, MOST_CHANGES = 6, TRANSLATIONS = 4 };

static unsigned char original[MOST_BYTES], damaged[MOST_BYTES + sizeof(u64)];
static size_t original_size;
static u64 state;

// LLVM's decoder crashes on some words that are no instruction. Those are counted and skipped, so
// that the run goes on to test our own code.
static sigjmp_buf decoder_exit;
static long decoder_crashes;

static void leave_decoder(int number) {
    (void)number;
    decoder_crashes++;
    siglongjmp(decoder_exit, 1);
}

typedef size_t decoder(void *context, uint8_t *bytes, u64 size, u64 address, char *text,
                       size_t room);
decoder __real_LLVMDisasmInstruction, __wrap_LLVMDisasmInstruction;

size_t __wrap_LLVMDisasmInstruction(void *context, uint8_t *bytes, u64 size, u64 address,
                                    char *text, size_t room) {
    static struct sigaction usual;
    volatile size_t length = 0;
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = leave_decoder, .sa_flags = SA_NODEFER},
              &usual);
    __lsan_disable(); // a crash leaves the decoder's memory behind
    if (!sigsetjmp(decoder_exit, false))
        length = __real_LLVMDisasmInstruction(context, bytes, size, address, text, room);
    __lsan_enable();
    sigaction(SIGSEGV, &usual, NULL);
    return length;
}

static u64 below(u64 limit) {
    return sim_random(&state) % limit;
}

// Headers and tables are a small part of the file, so they are aimed at.
static size_t choose_place(void) {
    Elf64_Ehdr header;
    memcpy(&header, original, sizeof header);
    const size_t starts[] = {0, header.e_shoff, below(original_size)};
    size_t place = starts[below(3)] + below(header.e_shnum * sizeof(Elf64_Shdr));
    return place % original_size;
}

static size_t damage(void) {
    memcpy(damaged, original, original_size);
    for (u64 changes = 1 + below(MOST_CHANGES); changes--;) {
        const u64 values[] = {0, below(64), below(original_size), -below(64), sim_random(&state)};
        size_t size = 1U << below(4);
        memcpy(damaged + choose_place() / size * size, &values[below(5)], size);
    }
    return below(16) ? original_size : below(original_size);
}

static void translate_some(struct code_object *object) {
    const struct gpu_model *gpu = find_gpu_model(below(2) ? "gfx942" : "gfx1100");
    const struct register_budget budget = {gpu->lane_count, SGPR_COUNT, 256, 256};
    struct program *program = program_create(gpu, object, 0, &budget);
    for (int i = 0; i < TRANSLATIONS; i++) {
        u32 location = object->code_start + (u32)below(object->code_end - object->code_start);
        object->image[location] ^= (unsigned char)below(256);
        program_translate(program, location & ~3U, (u32)below(256));
        code_object_function_at(object, location);
    }
    program_destroy(program);
}

static bool is_accepted(size_t size) {
    struct code_object object;
    bool accepted =
        !code_object_read(&object, damaged, size) && !code_object_relocate(&object, 1ULL << 40);
    if (accepted && object.code_end > object.code_start && object.code_end < MOST_BYTES)
        translate_some(&object);
    code_object_free(&object);
    return accepted;
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return 2;
    original_size = fread(original, 1, sizeof original, file);
    fclose(file);
    long rounds = atol(argv[2]), accepted = 0;
    for (long round = 0; round < rounds; round++)
        accepted += is_accepted(damage());
    printf("%ld of %ld damaged code objects were accepted\n", accepted, rounds);
    printf("%ld words crashed LLVM's decoder\n", decoder_crashes);
    return accepted == 0 || accepted == rounds;
}
