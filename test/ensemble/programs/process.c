// process NUMBER: changes all that a process has, in a way that its number chooses, and prints what
// it finds. Neighbours differ, so lanes of one warp end in different ways.
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static int number, constructed;
static struct ring {
    struct ring *next;
    int value;
} rings[2] = {{&rings[1], 10}, {&rings[0], 20}};
static int counts[4] = {1, 2, 3, 4}, large[9000] = {[8999] = 7};
static int *const pointers[] = {counts, &counts[3], &large[8999]};
static volatile uintptr_t address_as_number = (uintptr_t)&counts[1];
static _Thread_local int own = 5, *own_pointer = &counts[2];
static _Alignas(256) char aligned[3];
static atomic_int atomic_count;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static jmp_buf landing;

__attribute__((constructor)) static void construct(void) {
    constructed++;
}

__attribute__((destructor)) static void destruct(void) {
    printf("destructor of %d\n", number);
}

static void say_goodbye(void) {
    printf("handler %d\n", constructed++);
}

static int next_call(void) {
    static int calls = 100;
    return calls++;
}

static void use_variables(void) {
    *pointers[number % 3] += number;
    *(int *)address_as_number += number; // NOLINT(performance-no-int-to-ptr)
    *own_pointer += own++;
    rings[number % 2].next->value += number;
    large[number] += number;
    aligned[number % 3]++;
    pthread_mutex_lock(&mutex); // and never unlocked
    atomic_count += number;
    next_call();
    printf("%d %d %d %d, %d %d %d, %d %d, %d %d %d, %d %d\n", counts[0], counts[1], counts[2],
           counts[3], large[number - 1], large[number], large[8999], rings[0].value, rings[1].value,
           own, atomic_count, next_call(), aligned[0], (int)((uintptr_t)aligned % 256));
}

// For AMD these become choices among addresses that can only point to device memory.
static void choose_variables(void) {
    static int first = 1, second = 2, third = 3;
    int *chosen = number % 2 ? &first : &second;
    *chosen += number;
    if (number % 3 == 0) {
        next_call();
        putchar('+');
        chosen = &third;
    }
    *chosen *= number;
    printf("%d %d %d %d\n", first, second, third, chosen == &second);
}

static void use_library(int argc, char **argv) {
    int first_errno = errno, first_random = rand(), option = getopt(argc, argv, "x");
    srand((unsigned)number);
    char *greeting = getenv("GREETING");
    printf("%d %d %d %d %d %s %d\n", first_errno, first_random, rand(), option, optind, greeting,
           !getenv("ADDED"));
    strtok(greeting, " ");
    setenv("ADDED", "yes", 1);
    unsetenv("GREETING");
    errno = number;
}

static void use_heap(void) {
    char *text = strdup("grows"), *zeros = calloc(600, 1), *apart = aligned_alloc(128, 128);
    for (size_t size = 8; size < 2000; size *= 3)
        text = realloc(text, size); // NOLINT(bugprone-suspicious-realloc-usage)
    printf("%s %d %d\n", text, zeros[599], (int)((uintptr_t)apart % 128));
    memset(zeros, 1, 600);
    free(apart);
}

static void use_files(void) {
    char name[32], line[32];
    snprintf(name, sizeof name, "folder %d", number);
    mode_t before = umask(077);
    if (mkdir(name, 0777) < 0 || chdir(name) < 0)
        perror(name);
    FILE *file = fopen("left open", "w");
    fprintf(file, "from %d\n", number);
    printf("%o %d %d\n", (unsigned)before, fileno(file), !fgets(line, sizeof line, stdin));
}

static void redirect(void) {
    char name[32];
    snprintf(name, sizeof name, "redirected %d", number);
    fflush(stdout);
    int saved = dup(STDOUT_FILENO), file = open(name, O_WRONLY | O_CREAT, 0666);
    dup2(file, STDOUT_FILENO);
    puts("into the file");
    fflush(stdout);
    dprintf(saved, "past the file\n");
    dup2(saved, STDOUT_FILENO);
    printf("%d\n", system("echo from a command >&2; exit 3"));
}

static void on_signal(int signal_number) {
    printf("signal %d\n", signal_number);
    if (signal_number == SIGALRM)
        exit(9);
}

static void reopen_and_await_child(void) {
    char name[32];
    snprintf(name, sizeof name, "reopened %d", number);
    signal(SIGCHLD, on_signal);
    if (freopen(name, "w", stdout))
        printf("%d\n", system("echo from a command"));
}

// Neighbours store to the bytes beside its own, and the last store is followed by no call.
static void use_mappings(void) {
    int file = open("mapped", O_RDWR | O_CREAT, 0666);
    char byte = 0;
    if (ftruncate(file, 8192) < 0 || pwrite(file, "r", 1, 4096 + number) < 0)
        perror("mapped");
    const char *seen = mmap(NULL, 4096, PROT_READ, MAP_SHARED, open("mapped", O_RDONLY), 4096);
    printf("%c", seen[number]);
    char *stored = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    stored[number] = 's';
    if (pread(file, &byte, 1, number) < 0 || pwrite(file, "w", 1, 4096 + number) < 0)
        perror("mapped");
    printf("%c%c\n", byte, seen[number]);
    fflush(stdout);
    stored[number] = 'e';
    if (number % 3 == 0)
        abort();
}

static void write_to_closed_pipe(void) {
    int ends[2];
    if (pipe(ends) == 0 && close(ends[0]) == 0)
        printf("%zd\n", write(ends[1], "x", 1));
}

// NOLINTNEXTLINE(misc-no-recursion)
__attribute__((noinline)) static int descend(int depth, void (*at_bottom)(void)) {
    volatile char frame[400];
    frame[0] = (char)depth;
    if (!depth)
        at_bottom();
    return (depth ? descend(depth - 1, at_bottom) : 0) + frame[0];
}

static void jump(void) {
    longjmp(landing, 1);
}

static void leave(void) {
    exit(number);
}

static int leave_comparison(const void *one, const void *other) {
    (void)one, (void)other;
    _exit(4);
}

static void end_somehow(int way) {
    switch (way) {
    case 1:
        descend(3, leave);
        break;
    case 2:
        qsort(counts, 4, sizeof *counts, leave_comparison);
        break;
    case 3:
        abort();
    case 4:
        assert(way != 4);
        break;
    case 5:
        signal(SIGUSR1, on_signal);
        raise(SIGUSR1);
        kill(getpid(), SIGUSR1);
        break;
    case 6:
        raise(SIGUSR1);
        break;
    case 7:
        use_files();
        break;
    case 8:
        redirect();
        break;
    case 9:
        if (!setjmp(landing))
            descend(2, jump);
        break;
    case 10:
        signal(SIGALRM, on_signal);
        ualarm(1000, 0);
        for (;;)
            pause();
    case 11:
        signal(SIGALRM, SIG_DFL); // GNU parallel leaves it ignored
        ualarm(1000, 0);
        for (;;) {
        }
    case 12:
        write_to_closed_pipe();
        break;
    case 13:
        printf("%0*d\n", 300 + number * 200, number);
        break;
    case 14:
        reopen_and_await_child();
        break;
    case 15:
        use_mappings();
        break;
    default:
        break;
    }
}

int main(int argc, char **argv) {
    int first_errno = errno;
    number = atoi(argv[argc - 1]);
    errno = first_errno;
    use_library(argc, argv);
    use_variables();
    choose_variables();
    use_heap();
    for (int i = 0; i < number % 7; i++)
        atexit(say_goodbye);
    fprintf(stderr, "on stderr: %d\n", number);
    fflush(stdout);
    end_somehow(number % 16);
    return number % 3;
}
