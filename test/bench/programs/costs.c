// Does one kind of work many times. Arguments: its name in costs.txt, and how many times.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONG_TEXT = 4096, ROOM = 4200 };

// Volatile, so that the compiler can neither know the arguments nor drop the results.
static char text[ROOM], other[ROOM];
static char *volatile text_at = text, *volatile other_at = other, *volatile block;
static volatile size_t sink;
static volatile float float_in = 2.7F, float_out;
static volatile double double_in = 2.7, double_out, tiny = 1.2345e-291;
static FILE *shared_file;

__attribute__((constructor)) static void set_up(void) {
    memset(text, 'a', LONG_TEXT);
    memset(other, 'a', LONG_TEXT);
    shared_file = fopen("/dev/null", "w");
}

#define WORK(name, expression)                                                                     \
    if (strcmp(wanted, name) == 0) {                                                               \
        for (int i = 0; i < count; i++)                                                            \
            (void)(expression);                                                                    \
        return 1;                                                                                  \
    }

// Each of these returns 1 if it knew the work.
static int stream_work(const char *wanted, int count, FILE *own_file, FILE *in_memory) {
    WORK("printf_integers", printf("thread %u step %u\n", 1000 + i, 7 * i))
    WORK("printf_f", printf("%f\n", 3.14159 * (i + 1)))
    WORK("printf_g_tiny", printf("%g\n", tiny))
    WORK("putchar", putchar(i % 64 == 63 ? '\n' : 'a' + i % 26))
    WORK("fputc_own_file", fputc('a' + i % 26, own_file))
    WORK("fputc_memstream", fputc('a' + i % 26, in_memory))
    WORK("fprintf_shared", fprintf(shared_file, "thread %u step %u\n", 1000 + i, 7 * i))
    WORK("printf_widths", printf("%5d %-12ld %08.3f\n", i, -123456789L * i, double_in))
    WORK("printf_x", printf("%x %#018lx\n", 7654321 * i, 0x123456789abcUL * (size_t)i))
    WORK("printf_e", printf("%e\n", 6.02214e23 * (i + 1)))
    WORK("printf_17g", printf("%.17g\n", 1e300 / (i + 7)))
    WORK("printf_30e_tiny", printf("%.30e\n", tiny))
    WORK("printf_f_huge", printf("%f\n", 1e300 / (i + 7)))
    WORK("printf_s", printf("%s: %s\n", text_at + LONG_TEXT - 11, text_at + LONG_TEXT - 60))
    WORK("printf_s_4k", printf("[%s]\n", text_at))
    WORK("snprintf",
         sink = (size_t)snprintf(other_at + 1, 99, "thread %u step %u", 1000 + i, 7 * i))
    WORK("puts", puts(text_at + LONG_TEXT - 21))
    WORK("fputs_own_file", fputs(text_at + LONG_TEXT - 21, own_file))
    WORK("fputs_shared", fputs(text_at + LONG_TEXT - 21, shared_file))
    WORK("fputc_shared", fputc('a' + i % 26, shared_file))
    WORK("fprintf_memory", fprintf(in_memory, "thread %u step %u\n", 1000 + i, 7 * i))
    return 0;
}

#define LINE "1234567 3.14159 fourteen_bytes\n"
#define TIMES_16(s) s s s s s s s s s s s s s s s s

static int scanning_work(const char *wanted, int count) {
    static char lines[] = TIMES_16(TIMES_16(LINE));
    static const char *volatile line = LINE, *volatile tiny_text = "1.2345678901234567e-291";
    FILE *input = fmemopen(lines, sizeof lines, "r");
    char word[sizeof LINE];
    int whole;
    double real;
    WORK("fgetc_own_file", sink = (size_t)fgetc(input))
    WORK("fgets_own_file", block = fgets(word, sizeof word, input))
    WORK("fscanf", sink = (size_t)fscanf(input, "%d %lf %s", &whole, &real, word))
    WORK("sscanf", sink = (size_t)sscanf(line, "%d %lf %s", &whole, &real, word))
    WORK("strtol", sink = (size_t)strtol(line, NULL, 10))
    WORK("strtod", double_out = strtod(line + 8, NULL))
    WORK("strtod_tiny", double_out = strtod(tiny_text, NULL))
    return 0;
}

// On AMD nothing is inlined into a very large function, which costs a short call 24 instructions.
__attribute__((noinline)) static int memory_work(const char *wanted, int count) {
    WORK("strlen_4k", sink = strlen(text_at))
    WORK("strcmp_4k", sink = (size_t)strcmp(text_at, other_at))
    WORK("memmove_4k", memmove(text_at + 4, text_at, LONG_TEXT))
    WORK("memmove_down_4k", memmove(text_at + 1, text_at + 6, LONG_TEXT))
    WORK("memcpy_askew_4k", memcpy(other_at + 3, text_at, LONG_TEXT))
    WORK("strcmp_askew_4k", sink = (size_t)strcmp(text_at + 3, other_at + 1))
    WORK("strncmp_4k", sink = (size_t)strncmp(text_at + 3, other_at + 1, LONG_TEXT))
    WORK("strcasecmp_4k", sink = (size_t)strcasecmp(text_at + 3, other_at + 1))
    WORK("memcmp_askew_4k", sink = (size_t)memcmp(text_at + 3, other_at + 1, LONG_TEXT))
    WORK("strchr_4k", block = strchr(text_at + 1, 'b'))
    WORK("strrchr_4k", block = strrchr(text_at + 1, 'b'))
    WORK("memchr_4k", block = memchr(text_at + 1, 'b', LONG_TEXT))
    WORK("strspn_4k", sink = strspn(text_at + 1, "cba"))
    WORK("strcspn_4k", sink = strcspn(text_at + 1, " \t\n"))
    WORK("strstr_4k", block = strstr(text_at + 1, "needle"))
    WORK("strcpy_askew_4k", strcpy(other_at + 1, text_at + 3))
    WORK("strlen_5", sink = strlen(text_at + LONG_TEXT - 5))
    WORK("strcmp_5", sink = (size_t)strcmp(text_at + LONG_TEXT - 5, other_at))
    WORK("strcpy_5", strcpy(other_at, text_at + LONG_TEXT - 5))
    WORK("malloc_16", free(block = malloc(16)))
    WORK("malloc_64k", free(block = malloc(65536)))
    return 0;
}

__attribute__((noinline)) static int math_work(const char *wanted, int count) {
    WORK("sinf", float_out = sinf(float_in))
    WORK("expf", float_out = expf(float_in))
    WORK("logf", float_out = logf(float_in))
    WORK("powf", float_out = powf(float_in, float_in))
    WORK("sin", double_out = sin(double_in))
    WORK("exp", double_out = exp(double_in))
    WORK("log", double_out = log(double_in))
    WORK("pow", double_out = pow(double_in, double_in))
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return EXIT_FAILURE;
    int count = atoi(argv[2]);
    char *memory;
    size_t size;
    FILE *own_file = fopen("/dev/null", "w"), *in_memory = open_memstream(&memory, &size);
    int is_known = stream_work(argv[1], count, own_file, in_memory) ||
                   scanning_work(argv[1], count) || memory_work(argv[1], count) ||
                   math_work(argv[1], count);
    return fclose(in_memory) == 0 && is_known ? EXIT_SUCCESS : EXIT_FAILURE;
}
