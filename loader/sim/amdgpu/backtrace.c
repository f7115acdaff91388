#include "loader/sim/amdgpu/backtrace.h"

#include "loader/sim/core/config.h"
#include "loader/sim/core/names.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_FRAMES = 24, CALL_SIZE = 4 };

struct frame {
    struct frame *next;
    uint32_t location;
    char *text;
};

// The code object is its standard input, and it answers into `answers`.
static bool run_symbolizer(const uint32_t *locations, unsigned count, int object, int answers) {
    char numbers[MAX_FRAMES][16];
    char *arguments[MAX_FRAMES + 4] = {LLVM_PROGRAMS "llvm-symbolizer", "--obj=/dev/stdin",
                                       "--no-debuginfod"};
    for (unsigned i = 0; i < count; i++) {
        snprintf(numbers[i], sizeof numbers[i], "%#x", locations[i]);
        arguments[3 + i] = numbers[i];
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, object, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, answers, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    bool started = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    if (started)
        (void)TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    return started;
}

// For each location, pairs of lines (function, then file:line:column) and an empty line.
static FILE *symbolize(const struct code_object *object, const uint32_t *locations,
                       unsigned count) {
    int copy = memfd_create("code object", MFD_CLOEXEC);
    int answers = memfd_create("backtrace", MFD_CLOEXEC);
    bool answered = write(copy, object->file, object->file_size) == (ssize_t)object->file_size &&
                    run_symbolizer(locations, count, copy, answers) &&
                    lseek(answers, 0, SEEK_SET) == 0;
    FILE *stream = answered ? fdopen(answers, "r") : NULL;
    close(copy);
    if (!stream)
        close(answers);
    return stream;
}

static bool read_line(FILE *stream, char **line) {
    size_t capacity = 0;
    free(*line);
    *line = NULL;
    ssize_t length = getline(line, &capacity, stream);
    if (length > 0)
        (*line)[length - 1] = '\0';
    return length > 1;
}

// Prints one location's answer, which has a frame for each inlined call. Returns false if empty.
static bool print_source_frames(FILE *answers, FILE *out) {
    char *function = NULL, *place = NULL;
    bool printed = false;
    while (read_line(answers, &function) && read_line(answers, &place)) {
        char *column = strrchr(place, ':');
        if (!column || strncmp(place, "??", 2) == 0)
            continue;
        *column = '\0';
        fprintf(out, "lanec-sim:     in %s at %s\n", function, place);
        printed = true;
    }
    free(function);
    free(place);
    return printed;
}

static void print_symbol_frame(const struct code_object *object, uint32_t location, FILE *out) {
    const struct symbol *function = code_object_function_at(object, location);
    fputs("lanec-sim:     in ", out);
    if (function) {
        sim_print_function_name(function->name, out);
        fprintf(out, " +%#x\n", location - (uint32_t)function->location);
    } else {
        fprintf(out, "unnamed code at %#x\n", location);
    }
}

static const struct frame *find_frame(const struct frame *known, uint32_t location) {
    while (known && known->location != location)
        known = known->next;
    return known;
}

static void learn_frames(const struct code_object *object, struct frame **known,
                         const uint32_t *locations, unsigned count) {
    FILE *answers = object->has_line_table ? symbolize(object, locations, count) : NULL;
    for (unsigned i = 0; i < count; i++) {
        struct frame *frame = sim_new(1, sizeof *frame);
        *frame = (struct frame){*known, locations[i]};
        *known = frame;
        size_t size;
        FILE *text = open_memstream(&frame->text, &size);
        if (!text)
            continue;
        if (!answers || !print_source_frames(answers, text))
            print_symbol_frame(object, locations[i], text);
        fclose(text);
    }
    if (answers)
        fclose(answers);
}

void print_backtrace(const struct code_object *object, struct frame **known, uint32_t location,
                     const uint32_t *returns, uint32_t return_count, FILE *out) {
    uint32_t locations[MAX_FRAMES] = {location};
    unsigned count = 1;
    while (count < MAX_FRAMES && return_count)
        locations[count++] = returns[--return_count] - CALL_SIZE;
    for (unsigned i = 0; i < count; i++) {
        if (!find_frame(*known, locations[i]))
            learn_frames(object, known, locations + i, count - i);
        const char *text = find_frame(*known, locations[i])->text;
        fputs(text ? text : "", out);
    }
    if (return_count)
        fprintf(out, "lanec-sim:     and %u more calls\n", return_count);
}

void free_frames(struct frame *known) {
    for (struct frame *next; known; known = next) {
        next = known->next;
        free(known->text);
        free(known);
    }
}
