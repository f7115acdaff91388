// Does what its first argument says.
#include <lanec/client.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LINE "0123456789012345678901234567890123456789012345678901234567890123456789\n"

// More than a pipe holds, and then an unfinished line.
static void print_much(void) {
    for (int i = 0; i < 1000; i++)
        fputs(LINE, stdout);
    fputs("last words", stdout);
}

static int greet(const char *text) {
    return puts(text) < 0;
}

static int print_variable(const char *name) {
    const char *value = getenv(name);
    return greet(value ? value : "unset");
}

__attribute__((noinline)) static int read_through_null(const char *unused) {
    (void)unused;
    static int *volatile nowhere;
    if (lanec_thread_index() != lanec_thread_count() - 1)
        return 0;
    print_much();
    return *nowhere;
}

static int spin(const char *unused) {
    (void)unused;
    print_much();
    for (;;)
        lanec_pause(1000000);
}

static int flood(const char *unused) {
    (void)unused;
    for (;;)
        fputs(LINE, stdout);
}

// The first block waits for input, which keeps no other from ending the run.
static int exit_while_reading(const char *status) {
    static uint32_t is_reading;
    if (lanec_block_index() == 0) {
        lanec_store32(&is_reading, 1, LANEC_DEVICE);
        return getchar();
    }
    while (!lanec_load32(&is_reading, LANEC_DEVICE))
        lanec_pause(1000);
    print_much();
    exit(atoi(status));
}

static int exit_everywhere(const char *status) {
    exit(atoi(status));
}

__attribute__((noinline)) static int descend(int kib) {
    volatile char frame[1000];
    frame[kib % 1000] = 0;
    return kib ? descend(kib - 1) + frame[kib % 1000] : 0;
}

static int use_stack(const char *kib) {
    return descend(atoi(kib));
}

static int allocate(const char *bytes) {
    void *volatile block = malloc((size_t)atol(bytes));
    return !block;
}

static int create(const char *path) {
    FILE *file = fopen(path, "w");
    return !file || fclose(file);
}

static int ask_plugin(const char *opcode) {
    int32_t question = 20, answer = 0;
    lanec_call(&lanec_client, (uint16_t)atoi(opcode), &question, sizeof question, &answer,
               sizeof answer);
    return answer;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int (*act)(const char *argument);
    } acts[] = {
        {"greet", greet},       {"getenv", print_variable}, {"fault", read_through_null},
        {"spin", spin},         {"flood", flood},           {"exit", exit_while_reading},
        {"stack", use_stack},   {"malloc", allocate},       {"create", create},
        {"plugin", ask_plugin}, {"quit", exit_everywhere},
    };
    for (size_t i = 0; argc > 1 && i < sizeof acts / sizeof *acts; i++)
        if (!strcmp(argv[1], acts[i].name))
            return acts[i].act(argv[2]);
    return 99;
}
