#include "libc/internal/host_call.h"
#include "libc/stdlib/variables.h"
#include "rpc/wire/shell.h"
#include <stdlib.h>

// Returns the size with the terminator. Only measures if `texts` is NULL.
static size_t append(char *texts, size_t offset, const char *text) {
    if (texts)
        strcpy(texts + offset, text);
    return strlen(text) + 1;
}

static size_t pack(char *texts, const char *command, char **variables) {
    size_t size = append(texts, 0, command);
    for (; variables && *variables; variables++)
        size += append(texts, size, *variables);
    return size;
}

static int run(const char *command) {
    char **variables = current_variables();
    size_t size = pack(NULL, command, variables);
    char *texts = malloc(size);
    if (!texts)
        return -1;
    pack(texts, command, variables);
    struct run_command_arguments arguments = {size};
    struct host_buffers buffers = {.input = texts, .input_size = size};
    int64_t result = HOST_CALL(OPCODE_RUN_COMMAND, arguments, &buffers);
    free(texts);
    return (int)result_or_errno(result);
}

int system(const char *command) {
    int status = run(command ? command : "exit 0");
    return command ? status : status == 0;
}
