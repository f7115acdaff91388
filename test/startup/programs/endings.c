// Ends in the way that its first argument names, after registering every kind of handler.
#include <assert.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *way;

static bool is(const char *name) {
    return strcmp(way, name) == 0;
}

static void on_exit_inner(void) {
    puts("inner");
    if (is("nested"))
        exit(6);
}

static void on_exit_outer(void) {
    puts("outer");
}

static void on_quick_exit(void) {
    puts("quick");
}

__attribute__((constructor)) static void set_up(int argc, char **argv) {
    way = argc > 1 ? argv[1] : "";
    atexit(on_exit_outer);
    atexit(on_exit_inner);
    at_quick_exit(on_quick_exit);
}

__attribute__((destructor)) static void tear_down(void) {
    puts("destructor");
}

int main(int argc, char **argv, char **envp) {
    if (is("arguments")) {
        for (int i = 2; i < argc; i++)
            puts(argv[i]);
        for (; *envp; envp++)
            if (strncmp(*envp, "GREETING=", 9) == 0)
                puts(*envp);
        _Exit(argv[argc] == NULL ? 0 : 1);
    }
    if (is("exit") || is("nested"))
        exit(0x105);
    if (is("quick_exit"))
        quick_exit(7);
    if (is("_Exit"))
        _Exit(8);
    if (is("_exit"))
        _exit(9);
    if (is("abort"))
        abort();
    assert(!is("assert") && "100%s text");
    return 3;
}
