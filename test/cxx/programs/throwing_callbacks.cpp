// Exceptions that pass through libc and through C, beside longjmp, signals and cancellation.
#define _GNU_SOURCE 1
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dirent.h>
#include <glob.h>
#include <initializer_list>
#include <pthread.h>
#include <search.h>
#include <semaphore.h>
#include <unistd.h>

extern "C" int through_c(int (*function)());

static volatile int patience;

static int spend() {
    if (patience-- == 0)
        throw 1;
    return 1;
}

template <class Step> static void attempt(const char *name, int calls, Step step) {
    patience = calls;
    try {
        step();
        std::printf("%s returned\n", name);
    } catch (int) {
        std::printf("%s threw, and left %d\n", name, patience);
    }
    patience = -2;
}

static int compare(const void *one, const void *other) {
    return spend() * (*static_cast<const int *>(one) - *static_cast<const int *>(other));
}

static void search() {
    static int items[300];
    static void *volatile found;
    int sum = 0;
    for (int i = 0; i < 300; i++)
        items[i] = i * 7 % 300;
    attempt("qsort", 400, [] { std::qsort(items, 300, sizeof(int), compare); });
    for (int item : items)
        sum += item * item;
    attempt("bsearch", 0, [] { found = std::bsearch(items, items, 9, sizeof(int), compare); });
    void *tree = nullptr;
    tsearch(&items[0], &tree, compare);
    attempt("tsearch", 0, [&] { tsearch(&items[1], &tree, compare); });
    attempt("tdelete", 0, [&] { tdelete(&items[1], &tree, compare); });
    std::printf("%d %d %d\n", sum, !!tfind(&items[0], &tree, compare),
                !!tfind(&items[1], &tree, compare));
}

static void list() {
    dirent **entries;
    glob_t found;
    attempt("scandir's filter", 1,
            [&] { scandir(".", &entries, [](const dirent *) { return spend(); }, nullptr); });
    attempt("scandir's order", 0, [&] {
        scandir(".", &entries, nullptr, [](const dirent **, const dirent **) { return spend(); });
    });
    attempt("glob", 0,
            [&] { glob("absent/*", 0, [](const char *, int) { return spend(); }, &found); });
}

// Another thread would wait for ever if the stream stayed locked.
static void stream() {
    cookie_io_functions_t functions = {};
    functions.read = [](void *, char *bytes, size_t) -> ssize_t { return *bytes = 'x', spend(); };
    functions.write = [](void *, const char *, size_t size) { return spend() * ssize_t(size); };
    FILE *file = fopencookie(nullptr, "r+", functions);
    std::setvbuf(file, nullptr, _IONBF, 0);
    char text[8];
    attempt("fread", 2, [&] { text[0] = char(std::fread(text, 1, sizeof text, file)); });
    attempt("fprintf", 0, [&] { std::fprintf(file, "%d", 1); });
    std::clearerr(file);
    pthread_t other;
    auto read = [](void *given) -> void * {
        std::printf("read %c\n", std::fgetc(static_cast<FILE *>(given)));
        return nullptr;
    };
    pthread_create(&other, nullptr, read, file);
    pthread_join(other, nullptr);
}

static sem_t readiness;

struct Reader {
    ~Reader() {
        std::printf("destroyed ");
    }
};

// Reading a stream takes it through several of libc's frames, and a lock.
static void cancel_thread(bool is_asynchronous) {
    int ends[2];
    FILE *stream = pipe(ends) ? nullptr : fdopen(ends[0], "r");
    auto read = [](void *given) -> void * {
        Reader reader;
        sem_post(&readiness);
        return std::fgetc(static_cast<FILE *>(given)) ? nullptr : given;
    };
    auto spin = [](void *) -> void * {
        try {
            pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, nullptr);
            for (sem_post(&readiness);;)
                patience = spend();
        } catch (int) {
        }
        return nullptr;
    };
    pthread_t thread;
    void *result;
    pthread_create(&thread, nullptr, is_asynchronous ? +spin : +read, stream);
    sem_wait(&readiness);
    pthread_cancel(thread);
    pthread_join(thread, &result);
    close(ends[1]);
    std::printf("%d %d\n", result == PTHREAD_CANCELED, std::fgetc(stream));
}

static std::jmp_buf place;

__attribute__((noinline)) static void jump_out_of_try() {
    try {
        spend();
        std::longjmp(place, 1);
    } catch (...) {
        std::puts("a jump was caught");
    }
}

static void jump_then_throw() {
    if (!setjmp(place))
        jump_out_of_try();
    spend();
}

// Nothing may catch any of these.
static void throw_in(char place_name) {
    patience = place_name == 'j';
    if (place_name == 'j') {
        if (!setjmp(place))
            jump_out_of_try();
        spend();
    }
    std::atexit([] { spend(); });
    std::signal(SIGUSR1, [](int) { spend(); });
    attempt("noexcept", 0, [=]() noexcept { place_name == 'n' && spend(); });
    attempt("signal", 0, [=] { place_name == 's' && std::raise(SIGUSR1); });
    attempt("exit", 0, [] { std::exit(0); });
}

// The argument names such a place, or says how often to list a folder.
int main(int, char **argv) {
    int rounds = std::atoi(argv[1]);
    if (!rounds)
        throw_in(argv[1][0]);
    search();
    while (rounds--)
        list();
    std::printf("descriptor %d is free\n", dup(0));
    stream();
    sem_init(&readiness, 0, 0);
    cancel_thread(false);
    cancel_thread(true);
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    for (int calls : {0, 1, 0})
        attempt("pthread_once", calls, [] { pthread_once(&once, [] { spend(); }); });
    attempt("C", 1, [] { through_c(spend); });
    attempt("longjmp", 1, jump_then_throw);
    std::signal(SIGUSR1, [](int) { attempt("a handler", 0, spend); });
    std::raise(SIGUSR1);
}
