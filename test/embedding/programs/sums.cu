// Each of 1,024 threads reads its own line of numbers.txt, and adds a line to sums.txt. With
// STANDARD_NAMES the calls have no namespace, and CUDA's and HIP's own headers may be missing.
#include <lanec/cuda.h>

#ifdef STANDARD_NAMES
#define C
#else
#define C lanec::
#endif
#define KERNEL extern "C" LANEC_KERNEL void

enum { LINE_SIZE = 32 };

static __attribute__((device)) FILE *sums;
static __attribute__((device)) char *greeting;

KERNEL open_sums() {
    sums = C fopen("sums.txt", "w");
    greeting = C strdup("from the first kernel");
    C printf("opened\n");
}

// The file stays open: stopping flushes it.
KERNEL add_numbers() {
    unsigned thread = (unsigned)lanec_thread_index();
    FILE *numbers = C fopen("numbers.txt", "r");
    char *line = (char *)C malloc(LINE_SIZE + 1 + thread % 100), *rest, word[8];
    if (!numbers || !line || C fseek(numbers, thread * LINE_SIZE, SEEK_SET) ||
        !C fgets(line, LINE_SIZE + 1, numbers)) {
        C perror("numbers.txt");
        C abort();
    }
    long whole = C strtol(line, &rest, 10);
    double fraction = C strtod(rest, &rest);
    short count;
    C sscanf(rest, "%7s %hd", word, &count);
    C errno = 0;
    C strtol(thread % 2 ? "99999999999999999999" : "9", nullptr, 10);
    C fprintf(sums, "%u %.2f %s %zu %d %d\n", thread, (float)(whole + fraction), word,
              C strlen(word), -count, C errno == ERANGE);
    C free(line);
    C fclose(numbers);
}

KERNEL say_farewell() {
    if (!C fopen("no such folder/file", "r"))
        C fprintf(C stdout, "%s: %s", greeting, C strerror(C errno));
    C putchar('\n');
}

KERNEL fill_disk() {
    C fputs("never written", C fopen("/dev/full", "w"));
}

KERNEL fail() {
    C printf("last words");
    C abort();
}
