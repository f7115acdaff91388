// Does what its first argument names. An instance's number is the second, where it needs one.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int *volatile nowhere;

static int descend(int depth) {
    volatile int frame[256];
    frame[depth % 256] = depth;
    return depth ? descend(depth - 1) + (frame[depth % 256] == depth) : 0;
}

static void note(const char *number) {
    FILE *file = fopen("notes", "a");
    fprintf(file, "%s\n", number);
    fclose(file);
}

static int is_listed(char **words, const char *number) {
    while (*words && strcmp(*words, number) != 0)
        words++;
    return *words != NULL;
}

int main(int argc, char **argv) {
    const char *act = argv[1], *number = argv[2];
    if (!strcmp(act, "echo")) {
        for (int i = 2; i < argc; i++)
            printf("[%s]", argv[i]);
        for (int next; (next = getchar()) != EOF;)
            putchar(next);
        return puts("") < 0;
    }
    if (!strcmp(act, "fail"))
        return fprintf(stderr, "%s fails\n", number) > 0;
    if (!strcmp(act, "getenv"))
        return puts(getenv(argv[2])) < 0;
    if (!strcmp(act, "deep"))
        return printf("%d\n", descend(atoi(number) == 2 ? atoi(argv[3]) : 1)) < 0;
    if (!strcmp(act, "flood")) {
        static char line[4096];
        memset(line, *number, sizeof line - 1);
        for (int lines = atoi(argv[3]); lines--;)
            puts(line);
        return 0;
    }
    // The rest print their number. Those that are listed after it first fault, or wait for a file.
    if (strstr(act, "note"))
        note(number);
    if (strstr(act, "fault") && is_listed(argv + 3, number))
        return *nowhere;
    while (strstr(act, "wait") && is_listed(argv + 3, number) && access("go", F_OK) != 0)
        usleep(10000);
    return puts(number) < 0;
}
